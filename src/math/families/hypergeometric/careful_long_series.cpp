// The series in BigFloats. With t_(k+1) / t_k = p_k / q_k, where p_k = (a + k) x and
// q_k = (b + k) (k + 1), the term and the sum are kept over the common denominator q_0 ... q_k. So
// a step has only products with short, exact factors, and no division.
#include <algorithm>

#include "math/families/hypergeometric/careful_series.hpp"
#include "math/precise/big_float.hpp"

namespace ndfn::math::hypergeometric {
namespace {

using BigDual = Dual<BigFloat>;

constexpr LongDouble log_of_two = std::numbers::ln2_v<LongDouble>;
constexpr LongDouble log_of_limb = BigFloat::limb_bits * log_of_two;
constexpr int fewest_limbs = 3;
// Work is counted in products of two limbs, so that a result does not depend on the clock. The
// limit keeps an element under 10 ms, which tests/tools/slowest.cpp checks.
constexpr std::int64_t most_work = 1'100'000;
constexpr std::int64_t work_of_a_step = 130;

template <class Number>
Number exactly(const Parameter& p) {
  const BigFloat value = BigFloat(p.high) + p.low;
  if constexpr (is_dual<Number>) {
    return {value, p.derivative};
  } else {
    return value;
  }
}

const BigFloat& value_part(const BigFloat& a) {
  return a;
}

const BigFloat& value_part(const BigDual& a) {
  return a.value;
}

// Whether every part is under 2^exponent in size.
bool is_under(const BigFloat& a, int exponent) {
  return is_zero(a) || a.exponent() <= exponent;
}

bool is_under(const BigDual& a, int exponent) {
  return is_under(a.value, exponent) && is_under(a.derivative, exponent);
}

// A quotient or its derivative, and the factor by which forming that magnifies an error.
struct SumOverDenominator {
  BinaryScaled<LongDouble> result;
  LongDouble error_factor;
};

SumOverDenominator divided(const BigFloat& sum, const BigFloat& common) {
  return {sum.leading() / common.leading(), 1};
}

// (s / c)' = (s' c - s c') / c^2, in which an error of s counts c' / c times.
SumOverDenominator divided(const BigDual& sum, const BigDual& common) {
  const BigFloat numerator = sum.derivative * common.value - sum.value * common.derivative;
  const BinaryScaled<LongDouble> c = common.value.leading();
  return {numerator.leading() / (c * c), 1 + std::fabs(unscaled(common.derivative.leading() / c))};
}

// `log_of_terms` bounds the terms and their derivatives. Both parts of the result hold the sum, or
// for a BigDual its derivative.
template <class Number>
Approximation sum_in_limbs(const Series& series, int limbs, LongDouble log_of_terms,
                           std::int64_t& work) {
  const Number x(series.x);
  const Number two(2);
  Number p = series.a ? exactly<Number>(*series.a) * x : x;
  Number q = exactly<Number>(series.b);
  Number q_difference = q;  // q_k - q_(k-1) = b + 2 k

  Number term = rounded_to(Number(1), limbs);
  Number sum = term;
  // The common denominator takes part in a cancellation only through the quotient rule.
  Number common = rounded_to(term, is_dual<Number> ? limbs : 2);
  const LongDouble log_of_error = log_of_terms - limbs * log_of_limb;
  const int negligible_exponent = static_cast<int>(log_of_error / log_of_two) - 2;
  LongDouble k = 0;
  while (!is_zero(p)) {
    const int passes = 3 + value_part(p).limbs_in_use() + value_part(q).limbs_in_use();
    work += (work_of_a_step + passes * value_part(sum).limbs_in_use()) * (is_dual<Number> ? 3 : 1);
    if (work > most_work) return {};
    term = term * p;
    sum = sum * q + term;
    common = common * q;
    k += 1;
    if (is_under(term, negligible_exponent + value_part(common).exponent()) && series.falls_from(k))
      break;
    if (series.a) p = p + x;
    q_difference = q_difference + two;
    q = q + q_difference;
  }

  const auto [result, error_factor] = divided(sum, common);
  const LongDouble log_of_bound = log_of_error + std::log(1024 * (k + 1) * error_factor);
  const LongDouble scale = result.factor == 0 ? log_of_bound : result.exponent * log_of_two;
  const LongDouble error = std::exp(log_of_bound - scale);
  return {{result.factor, result.factor}, {error, error}, series.scale + scale};
}

}  // namespace

std::optional<double> sum_in_big_floats(const Series& series, const Goal& goal,
                                        const Approximation& rough) {
  const LongDouble error = sum_of_parts(rough.error);
  if (!std::isfinite(error)) return std::nullopt;
  const LongDouble log_of_terms = std::log(error / epsilon_l) + rough.scale - series.scale;
  // It allows at least two limbs for the result's own digits and the margin of the error bound.
  const auto limbs_down_to = [&](LongDouble log_of_result) {
    const LongDouble limbs = (log_of_terms - log_of_result) / log_of_limb + 3;
    return static_cast<int>(std::clamp<LongDouble>(limbs, fewest_limbs, BigFloat::most_limbs));
  };
  // A double underflows to 0 before e^-746, so with this many even such a result is settled.
  const int enough = limbs_down_to(-746 - series.scale - std::log(std::fabs(goal.weight)));
  const auto sum = goal.is_derivative ? sum_in_limbs<BigDual> : sum_in_limbs<BigFloat>;
  std::int64_t work = 0;
  // The first guess at the result is the size that an oscillating function has.
  for (int limbs = std::min(limbs_down_to(-series.scale / 2), enough);;
       limbs = std::min(2 * limbs + 1, enough)) {
    const auto found = goal.settle(sum(series, limbs, log_of_terms, work));
    if (found || limbs == enough || work > most_work) return found;
  }
}

}  // namespace ndfn::math::hypergeometric
