// The series in many words. The sum and the term are kept over a common denominator, so that a step
// has only products with short, exact factors, and no division.
#include <algorithm>

#include "math/families/hypergeometric/careful_series.hpp"
#include "math/precise/multiword.hpp"

namespace ndfn::math::hypergeometric {
namespace {

constexpr Wide log_of_two = std::numbers::ln2_v<Wide>;
constexpr int fewest_words = 4;
// Work is counted in products of two words, of which this many take about 4 ms.
constexpr std::int64_t most_work = 2'200'000;
constexpr std::int64_t work_of_a_step = 130;

// A number and its derivative, which is left at 0 unless it is wanted.
struct LongDual {
  Multiword value;
  Multiword slope;

  LongDual(Wide number, int words) : value(number, words), slope(0, words) {}

  void multiply(const LongDual& factor, bool with_slope) {
    if (with_slope) slope = slope * factor.value + value * factor.slope;
    value = value * factor.value;
  }

  void add(const LongDual& other, bool with_slope) {
    if (with_slope) slope = slope + other.slope;
    value = value + other.value;
  }

  // Up to 64 too high.
  std::int64_t exponent() const {
    if (slope.words_in_use() == 0) return value.exponent();
    return value.words_in_use() == 0 ? slope.exponent()
                                     : std::max(value.exponent(), slope.exponent());
  }
};

LongDual exact(const Parameter& p) {
  LongDual number(p.high, Multiword::exact_words);
  number.value = number.value + Multiword(p.low);
  number.slope = number.slope + Multiword(p.slope);
  return number;
}

Wide log_size(const Multiword& a) {
  return std::log(std::fabs(a.fraction())) + static_cast<Wide>(a.exponent()) * log_of_two;
}

// `log_of_terms` bounds the terms and their slopes. The goal's part is in both parts of the result.
Approximation sum_with(const Series& series, bool with_slope, int words, Wide log_of_terms,
                       std::int64_t& work) {
  const LongDual x = exact({series.x});
  LongDual numerator = series.a ? exact(*series.a) : exact({1});
  numerator.multiply(x, true);
  // (b + k)(k + 1) and its differences.
  LongDual denominator = exact(series.b);
  LongDual rise = denominator;
  const LongDual two = exact({2});

  LongDual term(1, words);
  LongDual sum(1, words);
  LongDual common(1, with_slope ? words : 3);
  const Wide log_of_error = log_of_terms - Multiword::word_bits * (words - 1) * log_of_two;
  const auto least = static_cast<std::int64_t>(log_of_error / log_of_two) - Multiword::word_bits;
  Wide k = 0;
  while (numerator.value.words_in_use() + numerator.slope.words_in_use() != 0) {
    const int passes = 3 + numerator.value.words_in_use() + denominator.value.words_in_use();
    work += (work_of_a_step + passes * sum.value.words_in_use()) * (with_slope ? 3 : 1);
    if (work > most_work) return {};
    term.multiply(numerator, with_slope);
    sum.multiply(denominator, with_slope);
    sum.add(term, with_slope);
    common.multiply(denominator, with_slope);
    k += 1;
    if (term.exponent() - common.value.exponent() < least && series.falls_from(k)) break;
    if (series.a) numerator.add(x, false);
    rise.add(two, false);
    denominator.add(rise, with_slope);
  }

  const Multiword top =
      with_slope ? sum.slope * common.value - sum.value * common.slope : sum.value;
  const Multiword bottom = with_slope ? common.value * common.value : common.value;
  // The quotient rule multiplies the error by the common denominator's logarithmic slope.
  const Wide spread = std::exp(log_size(common.slope) - log_size(common.value));
  const Wide log_of_bound = log_of_error + std::log(1024 * (k + 1) * (1 + spread));
  const Wide scale = top.words_in_use() == 0
                         ? log_of_bound
                         : static_cast<Wide>(top.exponent() - bottom.exponent()) * log_of_two;
  const Wide value = top.fraction() / bottom.fraction();
  const Wide error = std::exp(log_of_bound - scale);
  return {{value, value}, {error, error}, series.scale + scale};
}

}  // namespace

std::optional<double> sum_in_words(const Series& series, const Goal& goal,
                                   const Approximation& rough) {
  const Wide error = rough.error.value + rough.error.slope;
  if (!std::isfinite(error)) return std::nullopt;
  const Wide log_of_terms = std::log(error / wide_epsilon) + rough.scale - series.scale;
  const auto words_down_to = [&](Wide log_of_result) {
    const Wide words = (log_of_terms - log_of_result) / (Multiword::word_bits * log_of_two) + 4;
    return static_cast<int>(std::clamp<Wide>(words, fewest_words, Multiword::most_words));
  };
  // With this many, even a result that underflows is settled.
  const int enough = words_down_to(-746 - series.scale - std::log(std::fabs(goal.weight)));
  std::int64_t work = 0;
  // The first guess at the result is the size that an oscillating function has.
  for (int words = std::min(words_down_to(-series.scale / 2), enough);;
       words = std::min(2 * words, enough)) {
    const auto found = goal.settle(sum_with(series, goal.is_slope, words, log_of_terms, work));
    if (found || words == enough || work > most_work) return found;
  }
}

}  // namespace ndfn::math::hypergeometric
