// The series in many words. The sum and the term are kept over a common denominator, so that a step
// has only products with short, exact factors, and no division.
#include <algorithm>

#include "math/families/hypergeometric/careful_series.hpp"
#include "math/precise/multiword.hpp"

namespace ndfn::math::hypergeometric {
namespace {

constexpr LongDouble log_of_two = std::numbers::ln2_v<LongDouble>;
constexpr int fewest_words = 4;
// Work is counted in products of two words, of which this many take about 4 ms.
constexpr std::int64_t most_work = 2'200'000;
constexpr std::int64_t work_of_a_step = 130;

// A number and its derivative, which is left at 0 unless it is wanted.
struct LongDual {
  Multiword value;
  Multiword derivative;

  LongDual(LongDouble number, int words) : value(number, words), derivative(0, words) {}

  void multiply(const LongDual& factor, bool with_derivative) {
    if (with_derivative) derivative = derivative * factor.value + value * factor.derivative;
    value = value * factor.value;
  }

  void add(const LongDual& other, bool with_derivative) {
    if (with_derivative) derivative = derivative + other.derivative;
    value = value + other.value;
  }

  // Up to 64 too high.
  std::int64_t exponent() const {
    if (derivative.words_in_use() == 0) return value.exponent();
    return value.words_in_use() == 0 ? derivative.exponent()
                                     : std::max(value.exponent(), derivative.exponent());
  }
};

LongDual exact(const Parameter& p) {
  LongDual number(p.high, Multiword::exact_words);
  number.value = number.value + Multiword(p.low);
  number.derivative = number.derivative + Multiword(p.derivative);
  return number;
}

LongDouble log_size(const Multiword& a) {
  return std::log(std::fabs(a.fraction())) + static_cast<LongDouble>(a.exponent()) * log_of_two;
}

// `log_of_terms` bounds the terms and their derivatives. The goal's part is in both parts of the
// result.
Approximation sum_with(const Series& series, bool with_derivative, int words,
                       LongDouble log_of_terms, std::int64_t& work) {
  const LongDual x = exact({series.x});
  LongDual numerator = series.a ? exact(*series.a) : exact({1});
  numerator.multiply(x, true);
  // (b + k)(k + 1) and its differences.
  LongDual denominator = exact(series.b);
  LongDual rise = denominator;
  const LongDual two = exact({2});

  LongDual term(1, words);
  LongDual sum(1, words);
  LongDual common(1, with_derivative ? words : 3);
  const LongDouble log_of_error = log_of_terms - Multiword::word_bits * (words - 1) * log_of_two;
  const auto least = static_cast<std::int64_t>(log_of_error / log_of_two) - Multiword::word_bits;
  LongDouble k = 0;
  while (numerator.value.words_in_use() + numerator.derivative.words_in_use() != 0) {
    const int passes = 3 + numerator.value.words_in_use() + denominator.value.words_in_use();
    work += (work_of_a_step + passes * sum.value.words_in_use()) * (with_derivative ? 3 : 1);
    if (work > most_work) return {};
    term.multiply(numerator, with_derivative);
    sum.multiply(denominator, with_derivative);
    sum.add(term, with_derivative);
    common.multiply(denominator, with_derivative);
    k += 1;
    if (term.exponent() - common.value.exponent() < least && series.falls_from(k)) break;
    if (series.a) numerator.add(x, false);
    rise.add(two, false);
    denominator.add(rise, with_derivative);
  }

  const Multiword top =
      with_derivative ? sum.derivative * common.value - sum.value * common.derivative : sum.value;
  const Multiword bottom = with_derivative ? common.value * common.value : common.value;
  // The quotient rule multiplies the error by the common denominator's logarithmic derivative.
  const LongDouble spread = std::exp(log_size(common.derivative) - log_size(common.value));
  const LongDouble log_of_bound = log_of_error + std::log(1024 * (k + 1) * (1 + spread));
  const LongDouble scale =
      top.words_in_use() == 0
          ? log_of_bound
          : static_cast<LongDouble>(top.exponent() - bottom.exponent()) * log_of_two;
  const LongDouble value = top.fraction() / bottom.fraction();
  const LongDouble error = std::exp(log_of_bound - scale);
  return {{value, value}, {error, error}, series.scale + scale};
}

}  // namespace

std::optional<double> sum_in_words(const Series& series, const Goal& goal,
                                   const Approximation& rough) {
  const LongDouble error = rough.error.value + rough.error.derivative;
  if (!std::isfinite(error)) return std::nullopt;
  const LongDouble log_of_terms = std::log(error / epsilon_l) + rough.scale - series.scale;
  const auto words_down_to = [&](LongDouble log_of_result) {
    const LongDouble words =
        (log_of_terms - log_of_result) / (Multiword::word_bits * log_of_two) + 4;
    return static_cast<int>(std::clamp<LongDouble>(words, fewest_words, Multiword::most_words));
  };
  // With this many, even a result that underflows is settled.
  const int enough = words_down_to(-746 - series.scale - std::log(std::fabs(goal.weight)));
  std::int64_t work = 0;
  // The first guess at the result is the size that an oscillating function has.
  for (int words = std::min(words_down_to(-series.scale / 2), enough);;
       words = std::min(2 * words, enough)) {
    const auto found = goal.settle(sum_with(series, goal.is_derivative, words, log_of_terms, work));
    if (found || words == enough || work > most_work) return found;
  }
}

}  // namespace ndfn::math::hypergeometric
