// Numbers that carry an estimate of their rounding error, for methods that may cancel. A lane is
// declined at the end if the estimate does not keep the contract.
#pragma once

#include <numbers>

#include "math/core/trig.hpp"
#include "math/families/hypergeometric/kernel_point.hpp"

namespace ndfn::math::summation {

using hypergeometric::log_of;
using hypergeometric::negated;
using hypergeometric::normalized;
using hypergeometric::plain_log;
using hypergeometric::select_split;
using hypergeometric::Split;
using hypergeometric::split;
using hypergeometric::sum_of;
using hypergeometric::times;

// The unit of errors, and the most that 1e-13 and 1e-12 allow.
inline constexpr double roundoff = 0x1p-53;
inline constexpr double strict_error = 850;
inline constexpr double loose_error = 6000;

// The sizes of arguments for which the methods' products stay in range.
template <Lanes V>
NDFN_LANE Mask<V> is_ordinary_size(V a) {
  return (abs(a) > 0x1p-100) & (abs(a) < 0x1p40);
}

template <Lanes V>
NDFN_LANE Split<V> split_of(Extended<V> a) {
  const V whole = rint(a.high);
  return {whole, exact_sum(a.high - whole, a.low)};
}

template <Lanes V>
NDFN_LANE Split<V> minus(const Split<V>& a) {
  return {-a.whole, negated(a.fraction)};
}

template <Lanes V>
NDFN_LANE Split<V> shifted(const Split<V>& a, double whole) {
  return {a.whole + whole, a.fraction};
}

template <Lanes V>
NDFN_LANE Split<V> difference(const Split<V>& a, const Split<V>& b) {
  const Split<V> rest = split_of(sum_of(a.fraction, negated(b.fraction)));
  return {(a.whole - b.whole) + rest.whole, rest.fraction};
}

// (factor +- error roundoff) e^exponent.
template <Lanes V>
struct Bounded {
  V factor;
  Extended<V> exponent;
  V error;

  [[nodiscard]] NDFN_LANE Bounded times(V other, double its_error = 1) const {
    return {factor * other, exponent, mul_add(abs(factor), its_error, error) * abs(other)};
  }

  friend NDFN_LANE Bounded operator*(const Bounded& a, const Bounded& b) {
    return {a.factor * b.factor, sum_of(a.exponent, b.exponent),
            mul_add(a.error, abs(b.factor), b.error * abs(a.factor))};
  }
};

// e^exponent, where that comes from a logarithm, and so is within 2^-63 of its size.
template <Lanes V>
NDFN_LANE Bounded<V> exp_of(Extended<V> exponent) {
  return {1.0, exponent, abs(exponent.high) * 0x1p-10};
}

// For a positive normal base.
template <Lanes V>
NDFN_LANE Bounded<V> power_of(Extended<V> base, Extended<V> exponent) {
  return exp_of(times(log_of(base), exponent));
}

template <Lanes V>
NDFN_LANE Bounded<V> select_bounded(Mask<V> mask, const Bounded<V>& a, const Bounded<V>& b) {
  return {select(mask, a.factor, b.factor), select_extended(mask, a.exponent, b.exponent),
          select(mask, a.error, b.error)};
}

// A term that is exactly 0 has no say, whatever its exponent.
template <Lanes V>
NDFN_OUTLINED Bounded<V> added(const Bounded<V>& a, const Bounded<V>& b) {
  const Extended<V> rise = normalized(sum_of(b.exponent, negated(a.exponent)));
  const Mask<V> b_leads = ((rise.high > 0.0) & !(b.error == 0.0)) | (a.error == 0.0);
  const Bounded<V> lead = select_bounded(b_leads, b, a);
  const Bounded<V> other = select_bounded(b_leads, a, b);
  const V weight = select(other.error == 0.0, V(0.0),
                          exp_of_any<Grade::full>(select_extended(b_leads, negated(rise), rise)));
  return {mul_add(other.factor, weight, lead.factor), lead.exponent,
          mul_add(mul_add(abs(other.factor), 2.0, other.error), weight, lead.error)};
}

// The number, or NaN. The amplitude is on the factor's scale. A float32 result needs 25 right bits
// even beside a zero, and one that is far out of range needs only its sign.
template <Lanes V>
NDFN_OUTLINED V settled(const Bounded<V>& a, double most_error, const V& amplitude) {
  const Extended<V> exponent = normalized(a.exponent);
  const V size = abs(a.factor);
  const Mask<V> is_close = (a.error <= greater_of(size, amplitude) * most_error) &
                           (a.error <= size * 0x1p28) & (size < infinity);
  if (!any(!(exponent.high == 0.0))) return select(is_close, a.factor, not_a_number);
  const Mask<V> is_saturated =
      (a.error <= size * 0x1p48) & is_positive_normal(size) &
      (abs(mul_add(reduce_log(size).e, std::numbers::ln2, exponent.high)) > 760.0);
  const V value =
      select(exponent.high == 0.0, a.factor, modified_bessel::joined(a.factor, exponent));
  return select(is_close | is_saturated, value, not_a_number);
}

template <Lanes V>
NDFN_LANE V settled(const Bounded<V>& a, double most_error = strict_error) {
  return settled(a, most_error, V(0.0));
}

// The terms of Stirling's series (DLMF 5.11.1), which are within 2^-58 from 12 on.
inline constexpr int least_stirling = 12;
inline constexpr Polynomial<7> stirling_series{
    0x1p-58,
    {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156}};

// 1 / Gamma(y), which is exactly 0 at a pole.
template <Lanes V>
NDFN_OUTLINED Bounded<V> reciprocal_gamma(const Split<V>& y) {
  constexpr double root_two_pi = std::numbers::sqrt2 / std::numbers::inv_sqrtpi;
  const Mask<V> reflects = y.value() <= 0.0;
  const Extended<V> z = normalized(select_extended(reflects, negated(y.plus(-1)), y.plus(0)));
  const Mask<V> is_low = z.high < static_cast<double>(least_stirling);
  V product = 1.0;
  for (int j = 0; j < least_stirling; j += 2)
    product = product * ((z.high + static_cast<double>(j)) * (z.high + (j + 1.0)));
  product = select(is_low, product, 1.0);
  const Extended<V> u = sum_of(z, {select(is_low, V(least_stirling), V(0.0)), 0.0});
  const V t = 1.0 / u.high;
  const Extended<V> exponent = sum_of(sum_of(times(log_of(u), sum_of(u, {-0.5, 0.0})), negated(u)),
                                      {t * polynomial<Grade::full, stirling_series>(t * t), 0.0});
  V factor = product * (1 / root_two_pi);
  if (any(reflects)) {
    const V sine =
        negate_if_odd(sinpi_of<Grade::full>(y.fraction.high), bits_of(y.whole + rounding_shift));
    factor = select(reflects, sine * (root_two_pi * std::numbers::inv_pi) / product, factor);
  }
  return exp_of(select_extended(reflects, exponent, negated(exponent))).times(factor, 8);
}

template <Lanes V>
NDFN_LANE Bounded<V> inverse_of(const Bounded<V>& a) {
  const V inverse = 1.0 / a.factor;
  return {inverse, negated(a.exponent), a.error * inverse * inverse};
}

}  // namespace ndfn::math::summation
