// The logarithm of Gamma(z) that is continuous off the negative real axis. Within 1/4 of its zeros
// at 1 and 2 it is a Taylor series (DLMF 5.7.3).
#pragma once

#include "math/families/complex_gamma/kernel_gamma.hpp"

namespace ndfn::math::complex_gamma {

struct AboutZeros : UsesSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return norm(Complex<V>{abs(x - 1.5) - 0.5, y}) < 0.0625;
  }

  // The sum of (zeta(k) - b) (-t)^k / k, where b is 0 about 1, and 1 about 2.
  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(TableOf<V> table, V x, V y) {
    const V b = select(x > 1.5, V(1.0), V(0.0));
    const Complex<V> minus_t{(1.0 + b) - x, -y};
    Complex<V> sum{0.0, 0.0};
    for (int k = is_long<V> ? series_length : 26; k > 0; --k)
      sum = mul_add(sum, minus_t, (V(table[zeta_values + k - 1]) - b) * ratio<V>(1, k));
    const Complex<V> value = sum * minus_t;
    return {value.re + 0.0, select(y == 0.0, y, value.im)};
  }
};

struct LogOfGamma {
  template <Lanes V>
  static NDFN_LANE Complex<V> value(TableOf<V> table, Complex<V> z) {
    const Mask<V> is_left = z.re < 0.0;
    const Complex<V> mirror{abs(z.re), z.im};
    const auto [shift, product, turns] = shifted(mirror);
    const Complex<V> large = mirror + shift;
    const Complex<V> log = complex_log(large);
    Complex<V> right = mul_add(large - V(0.5), log, stirling_rest(table, large) - large) +
                       0.5 * NDFN_CONSTANT(log_two_pi).high;
    if (any(shift > 0.0)) {
      const Complex<V> of_product = complex_log(product);
      right =
          select(shift > 0.0,
                 right - Complex<V>{of_product.re, mul_add(turns, 2.0 * pi_of<V>(), of_product.im)},
                 right);
    }
    if (!any(is_left)) return right;

    // With n the whole number below x, sin(pi z) turns by -pi n and then by less than pi / 2. So
    // its product with -z, which is in the fourth quadrant, has its principal angle.
    const V n = floor(z.re);
    const V parity = select(is_whole_number(0.5 * n), V(1.0), V(-1.0));
    const Complex<V> of_sine = complex_log(scaled_sine_and_cosine(z).first * parity * -z);
    const Complex<V> rest{neg_mul_add(pi_of<V>(), z.im, NDFN_CONSTANT(log_two_pi).high),
                          pi_of<V>() * n};
    return select(is_left, rest - of_sine - conj(right), right);
  }
};

struct Loggamma : ComplexKernel<2, AboutZeros, ByConjugates<LogOfGamma, false>,
                                ByConjugates<LogOfGamma, true>> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y) {
    return found.at(is_pole(x, y), infinity, select(is_negative(x), V(not_a_number), V(0.0)));
  }
};

}  // namespace ndfn::math::complex_gamma
