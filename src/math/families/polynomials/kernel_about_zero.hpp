// Gegenbauer's polynomial at a tiny x, in a time that does not grow with the degree. With
// n = 2 m + r and r = 0 or 1 (DLMF 18.5.10),
//
//   C_n^(alpha)(x) = (-1)^m (alpha)_(m+r) / m! (2 x)^r 2F1(-m, m + r + alpha; r + 1/2; x^2)
#pragma once

#include "math/core/times_exp.hpp"
#include "math/families/polynomials/kernel_scaled_recurrence.hpp"

namespace ndfn::math::polynomials {

// factor e^exponent.
template <Lanes V>
struct FactorAndExponent {
  V factor;
  Compensated<V> exponent;
};

// sqrt(2 pi) / Gamma(z) for z >= 0, by Stirling's series (DLMF 5.11.1) at w = z, or z + 16 if z is
// under 16. The term left out is then under 2^-53, and the exponent is within 2^-64 w log(w).
template <Lanes V>
NDFN_OUTLINED FactorAndExponent<V> reciprocal_gamma(Compensated<V> z) {
  using C = Compensated<V>;
  constexpr int shift = 16;
  const V rounded_z = z.sum();
  const Mask<V> is_small = rounded_z < double{shift};
  V product = 1.0;
  if (any(is_small)) {
    for (int k = 0; k < shift; ++k) product = product * (rounded_z + static_cast<double>(k));
  }
  const C w((z + select(is_small, V(shift), V(0.0))).folded());
  const V inverse = 1.0 / w.value;
  const V square = inverse * inverse;
  V series = mul_add(mul_add(square, 1.0 / 1188, -1.0 / 1680), square, 1.0 / 1260);
  series = mul_add(mul_add(series, square, -1.0 / 360), square, 1.0 / 12) * inverse;
  const Extended<V> log = extended_log<Grade::full>(w.value);
  return {select(is_small, product, V(1.0)),
          w + -series - (w + V(-0.5)) * C(log.high, mul_add(w.error, inverse, log.low))};
}

// `number` times (z)_count, for z >= 0 or a count of 0.
template <Lanes V>
NDFN_OUTLINED FactorAndExponent<V> times_rising(FactorAndExponent<V> number, Compensated<V> z,
                                                V count) {
  const Mask<V> has_terms = count > 0.0;
  if (!any(has_terms)) return number;
  const FactorAndExponent<V> first = reciprocal_gamma(z);
  const FactorAndExponent<V> last = reciprocal_gamma(z + count);
  return {select(has_terms, number.factor * first.factor / last.factor, number.factor),
          select(has_terms, number.exponent + first.exponent - last.exponent, number.exponent)};
}

struct GegenbauerAboutZero {
  static constexpr bool is_full_only = true;

  // Below degree 64 a recurrence is quicker. With this bound on x, term j + 1 of the series is
  // under 1 / (32 (j + 1/2) (j + 1)) of the one before, and the eighth is under 2^-57.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    return (n * mul_add(abs(alpha), 2.0, n + 16.0) * (x * x) <= 1.0 / 8) & is_count(n) &
           (n >= 64.0) & (n <= 0x1p16) & is_moderate_variable(x) & is_moderate_parameter(alpha) &
           !(alpha == 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V alpha, V x) {
    using C = Compensated<V>;
    constexpr double inverse_root_two_pi = 0.3989422804014327;
    const V m = floor(0.5 * n);
    const V r = n - (m + m);
    V series = 1.0;
    for (int index = 5; index >= 0; --index) {
      const auto j = static_cast<double>(index);
      const V ratio = (j - m) * (alpha + (m + r + j)) * (x * x) / ((r + (j + 0.5)) * (j + 1));
      series = mul_add(series, ratio, 1.0);
    }

    // Of the factors of (alpha)_(m+r), so many are negative.
    const V negative = lesser_of(at_least(-floor(alpha), 0.0), m + r);
    FactorAndExponent<V> size = reciprocal_gamma(C(m + 1.0));
    size = times_rising(size, C(-alpha) + (1.0 - negative), negative);
    size = times_rising(size, C(alpha) + negative, m + r - negative);
    const V factor = negate_if_odd(size.factor * series * select(r == 0.0, V(1.0), x + x),
                                   bits_of(m + negative + rounding_shift));
    const V half = times_exp<G>(factor * (0.5 * inverse_root_two_pi), size.exponent.folded());
    // The error is 2^-42 up to |alpha| = 2^15. That is too much for a subnormal result, and beyond
    // that only a clear overflow is certain.
    const Mask<V> is_subnormal = (abs(half) > 0.0) & (abs(half) < 0x1p-1022);
    const Mask<V> is_known = ((abs(alpha) <= 0x1p15) & !is_subnormal) | (abs(half) == infinity);
    return select(is_known, mul_add(half, 2.0, 0.0), V(not_a_number));
  }
};

}  // namespace ndfn::math::polynomials
