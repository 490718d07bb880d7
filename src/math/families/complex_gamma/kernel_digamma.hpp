// The digamma function and its first two derivatives, from the derivatives of Stirling's series
// (DLMF 5.11.2, 5.15.8), of the recurrence and of reflection.
#pragma once

#include "math/families/complex_gamma/kernel_stirling.hpp"

namespace ndfn::math::complex_gamma {

// The k-th derivative, for x >= 0.
template <Lanes V>
NDFN_LANE Complex<V> right_polygamma(TableOf<V> table, Complex<V> z, int k) {
  const auto raised = [k](Complex<V> a) __attribute__((always_inline)) {
    return k == 0 ? a : k == 1 ? a * a : a * a * a;
  };
  const Mask<V> is_small = needs_shift(z);
  Complex<V> poles{0.0, 0.0};
  if (any(is_small)) {
    for (int j = stirling_shift<V> - 1; j >= 0; --j)
      poles = poles + raised(reciprocal(z + V(static_cast<double>(j))));
    poles = select(is_small, poles, Complex<V>{0.0, 0.0});
    z.re = select(is_small, z.re + static_cast<double>(stirling_shift<V>), z.re);
  }
  const Complex<V> inverse = reciprocal(z);
  const Complex<V> square = inverse * inverse;
  Complex<V> sum{0.0, 0.0};
  for (int n = stirling_terms + 2 * k; n > 0; --n) {
    const auto b = table[bernoulli_numbers + n - 1];
    sum = mul_add(sum, square, V(k == 0 ? b / (2 * n) : k == 1 ? b : b * (2 * n + 1)));
  }
  const V factorial = k == 2 ? 2.0 : 1.0;
  const Complex<V> rest =
      mul_add(poles, factorial, raised(inverse) * mul_add(sum, inverse, 0.5 * factorial));
  if (k == 0) return complex_log(z) - rest;
  return k == 1 ? inverse + rest : -(square + rest);
}

// For y >= 0. On the left it takes away the k-th derivative of pi cot(pi z).
template <Lanes V>
NDFN_OUTLINED Complex<V> polygamma(TableOf<V> table, const Complex<V>& z, int k) {
  const Mask<V> is_left = z.re < 0.0;
  const Complex<V> right = right_polygamma(table, select(is_left, V(1.0) - z, z), k);
  if (!any(is_left)) return k == 0 ? unless_cancelled(right, V(1.0)) : right;
  const auto [sine, cosine] = scaled_sine_and_cosine(z);
  const Complex<V> cosecant = reciprocal(sine) * pi_of<V>();
  Complex<V> term = cosine * cosecant;
  if (k > 0) {
    const Complex<V> square =
        times_real_exp(cosecant * cosecant * V(4.0), Twofold<V>(-2.0 * pi_of<V>() * z.im));
    term = k == 1 ? -square : square * term * V(2.0);
  }
  const Complex<V> value = select(is_left, (k == 1 ? -right : right) - term, right);
  return k == 0 ? unless_cancelled(value, V(1.0)) : value;
}

template <bool Left>
struct PolygammaOnSide : UsesSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*k*/, V x, V y) {
    return OnSide<Left>::covers(x, y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(TableOf<V> table, V k, V x, V y) {
    return conj_where(is_negative(y), polygamma(table, Complex<V>{x, abs(y)}, derivative_order(k)));
  }
};

struct Polygamma : ComplexKernel<3, PolygammaOnSide<false>, PolygammaOnSide<true>> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V k, V x, V y) {
    return found.undefined(is_pole(x, y))
        .at((x == 0.0) & (y == 0.0) & (k == 0.0), copysign(V(infinity), -x), y);
  }
};

}  // namespace ndfn::math::complex_gamma
