// Gamma(z) and its reciprocal, as a factor times an exponential whose exponent is twofold.
#pragma once

#include "math/families/complex_gamma/kernel_stirling.hpp"

namespace ndfn::math::complex_gamma {

// numerator / denominator e^exponent.
template <Lanes V>
struct GammaParts {
  Complex<V> numerator;
  Complex<V> denominator;
  TwofoldComplex<V> exponent;
};

// For x >= 0 and y >= 0.
template <Lanes V>
NDFN_OUTLINED GammaParts<V> right_gamma(TableOf<V> table, const Complex<V>& z) {
  const Shifted<V> moved = shifted(z);
  const TwofoldComplex<V> large{exact_sum(z.re, moved.shift), z.im};
  const TwofoldComplex<V> log = twofold_log(large);
  const Complex<V> rest = stirling_rest(table, leading(large));
  TwofoldComplex<V> exponent = TwofoldComplex<V>{large.re - V(0.5), large.im} * log - large;
  exponent.re = exponent.re + (NDFN_CONSTANT(log_two_pi).scaled(0.5) + rest.re);
  exponent.im = exponent.im + rest.im;
  return {{1.0, 0.0}, moved.product, exponent};
}

// On the left, Gamma(z) = -pi / (z sin(pi z) Gamma(-z)).
template <Lanes V>
NDFN_LANE GammaParts<V> gamma_parts(TableOf<V> table, Complex<V> z) {
  const Mask<V> is_left = z.re < 0.0;
  const GammaParts<V> right = right_gamma(table, Complex<V>{abs(z.re), z.im});
  if (!any(is_left)) return right;
  const TwofoldComplex<V> exponent{-right.exponent.re - NDFN_CONSTANT(pi) * z.im,
                                   right.exponent.im};
  return {select(is_left, conj(right.denominator) * (-2.0 * pi_of<V>()), right.numerator),
          select(is_left, z * scaled_sine_and_cosine(z).first, right.denominator),
          select(is_left, exponent, right.exponent)};
}

// Up to here the kernel's phase, whose error is about |z| 2^-60, is good enough.
inline constexpr double largest_gamma_argument = 0x1p17;

template <bool Reciprocal>
struct GammaFunction {
  template <Lanes V>
  static NDFN_LANE Complex<V> value(TableOf<V> table, Complex<V> z) {
    const auto [numerator, denominator, exponent] = gamma_parts(table, z);
    Complex<V> value = Reciprocal ? times_exp(denominator / numerator, -exponent)
                                  : times_exp(numerator / denominator, exponent);
    if constexpr (!is_long<V>) {
      const Mask<V> is_coarse =
          (rough_size(z) > largest_gamma_argument) & (abs(exponent.re.high) < 1000.0);
      value.re = select(is_coarse, V(not_a_number), value.re);
    }
    return {value.re, select(z.im == 0.0, V(0.0), value.im)};
  }
};

template <class F>
struct OnBothSides : ComplexKernel<2, ByConjugates<F, false>, ByConjugates<F, true>> {};

struct Gamma : OnBothSides<GammaFunction<false>> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y) {
    return found.undefined(is_pole(x, y)).at((x == 0.0) & (y == 0.0), copysign(V(infinity), x), y);
  }
};

struct Rgamma : OnBothSides<GammaFunction<true>> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y) {
    return found.at(is_pole(x, y), select(x == 0.0, x, V(0.0)), y);
  }
};

}  // namespace ndfn::math::complex_gamma
