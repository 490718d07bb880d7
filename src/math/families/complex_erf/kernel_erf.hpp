// The error functions of z = x + iy, from the terms S and P of the Faddeeva function.
//
//   w(z)       S(z) + P(z) e^(-z^2)                    for y >= 0, and w(-z) = 2 e^(-z^2) - w(z)
//   erfc(z)    P(iz) + S(iz) e^(-z^2)                  for x >= 0, and erfc(-z) = 2 - erfc(z)
//   dawsn(z)   (S(z) - (1 - P(z)) e^(-z^2)) sqrt(pi) / 2i
//
// The exponent -z^2 is exact, and a factor joins it before anything can overflow.
#pragma once

#include "math/families/complex_erf/kernel_faddeeva.hpp"

namespace ndfn::math::complex_erf {

// factor e^(-rate z^2), for a rate of 1 or 1/2, and a factor under 1e50.
template <Lanes V>
NDFN_LANE Complex<V> times_gaussian(Complex<V> factor, Complex<V> z, double rate = 1) {
  const Mask<V> counts = (rough_size(factor) > 0.0) & ((z.re - z.im) * (z.re + z.im) < 900 / rate);
  if (!any(counts)) return {0.0, 0.0};
  // Far along the imaginary axis, it has no phase and every part but a zero overflows.
  const Mask<V> overflows = counts & (z.re == 0.0) & (z.im * z.im > 1500 / rate);
  const auto blown_up = [&](V part) {
    return select(overflows & (abs(part) > 0.0), copysign(V(infinity), part), V(0.0));
  };
  const Complex<V> beyond{blown_up(factor.re), blown_up(factor.im)};
  if (!any(counts & !overflows)) return beyond;
  const TwofoldComplex<V> square = twofold_square(z);
  return select(
      overflows, beyond,
      times_exp_where(counts, factor, {square.re.scaled(-rate), square.im.scaled(-rate)}));
}

// The k-th derivative.
template <Lanes V>
NDFN_LANE Complex<V> faddeeva(TableOf<V> table, Complex<V> z, int k) {
  const Mask<V> is_below = z.im < 0.0;
  const auto [s, p, one_less_p] =
      faddeeva_terms(table, Complex<V>{select(is_below, -z.re, z.re), abs(z.im)}, k);
  Complex<V> weight = select(is_below, one_less_p + V(1.0), p);
  if (k > 0) weight = weight * gaussian_derivative<V>(k, z, Complex<V>{1.0, 0.0});
  return (k % 2 == 0 ? select(is_below, -s, s) : s) + times_gaussian(weight, z);
}

struct FaddeevaFunction {
  static constexpr double scale = 1;

  template <Lanes V>
  static NDFN_LANE Complex<V> value(TableOf<V> table, Complex<V> z) {
    return faddeeva(table, z, 0);
  }
};

// The sum of (iz)^n / Gamma(n / 2 + 1) (DLMF 7.6.3), by its even and odd terms.
struct FaddeevaSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return norm(Complex<V>{x, y}) < 0.0625;
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const Complex<V> turned{-y, x};
    const Complex<V> square = turned * turned;
    Complex<V> even{1.0, 0.0};
    Complex<V> odd{1.0, 0.0};
    for (int n = 9; n > 0; --n) {
      even = mul_add(even, square * (1.0 / n), V(1.0));
      odd = mul_add(odd, square * (1 / (n + 0.5)), V(1.0));
    }
    return mul_add(odd, turned * (2 * constants::inverse_root_pi_high), even);
  }
};

// factor erf(z), where `exponent` is -z^2.
template <Lanes V>
NDFN_OUTLINED Complex<V> erf_times(TableOf<V> table, const Complex<V>& factor, const Complex<V>& z,
                                   const TwofoldComplex<V>& exponent) {
  const V sign = copysign(V(1.0), z.re);
  const FaddeevaTerms<V> terms = faddeeva_terms(table, times_i(z * sign));
  return (factor * terms.one_less_p - times_exp(factor * terms.s, exponent)) * sign;
}

struct ErrorFunction {
  static constexpr double scale = 1;

  template <Lanes V>
  static NDFN_LANE Complex<V> value(TableOf<V> table, Complex<V> z) {
    const Complex<V> value = erf_times(table, Complex<V>{1.0, 0.0}, z, -twofold_square(z));
    return {select(z.re == 0.0, z.re, value.re), select(z.im == 0.0, z.im, value.im)};
  }
};

// erfc(z), or ndtr(z) = erfc(-z / sqrt(2)) / 2.
template <bool Normal>
struct Complement {
  static constexpr double scale = Normal ? constants::root_half_high : 1;

  template <Lanes V>
  static NDFN_LANE Complex<V> value(TableOf<V> table, Complex<V> z) {
    constexpr double half = Normal ? 0.5 : 1.0;
    const Complex<V> u = Normal ? z * -NDFN_CONSTANT(root_half).high : z;
    const V sign = copysign(V(1.0), u.re);
    const auto [s, p, one_less_p] = faddeeva_terms(table, times_i(u * sign));
    return select(sign < 0.0, one_less_p + V(1.0), p) * V(half) +
           times_gaussian(s * (sign * half), z, half);
  }
};

struct DawsonIntegral {
  static constexpr double scale = 1;

  template <Lanes V>
  static NDFN_LANE Complex<V> value(TableOf<V> table, Complex<V> z) {
    const V sign = copysign(V(1.0), z.im);
    const FaddeevaTerms<V> terms = faddeeva_terms(table, z * sign);
    const V factor = sign * (0.5 / NDFN_CONSTANT(inverse_root_pi).high);
    return over_i(terms.s * factor - times_gaussian(terms.one_less_p * factor, z));
  }
};

// The order k is the same in every lane.
struct OfOrder : UsesGaussians {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*k*/, V x, V y) {
    return abs(x) + abs(y) < 0x1p200;
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(const double* table, V k, V x, V y) {
    return faddeeva(table, Complex<V>{x, y}, derivative_order(k));
  }
};

struct Wofz : ComplexKernel<2, Within<FaddeevaFunction, false>, FaddeevaSeries,
                            Within<FaddeevaFunction, true>> {};
struct WofzDerivative : ComplexKernel<3, OfOrder> {};
struct Erf : ByFaddeeva<ErrorFunction> {};
struct Erfc : ByFaddeeva<Complement<false>> {};
struct Ndtr : ByFaddeeva<Complement<true>> {};
struct Dawsn : ByFaddeeva<DawsonIntegral> {};

}  // namespace ndfn::math::complex_erf
