// The series of Kelvin's functions, for the kernels and the careful path alike.
#pragma once

#include <numbers>

#include "math/families/kelvin/kernel_list.hpp"
#include "math/lanes/complex.hpp"

namespace ndfn::math::kelvin {

// A derivative of I = the sum of (i x^2 / 4)^k / k!^2, or of K, whose terms have the further factor
// H_k - log(x / 2) - Euler's constant - i pi / 4 (DLMF 10.31.2), at x > 0. `over_power` is
// x^-order, and `second_power` is x^(2 - order).
template <Lanes V>
NDFN_LANE Complex<V> power_series(Kind kind, int order, int terms, V x, V log_x, V over_power,
                                  V second_power) {
  using Number = typename V::Number;
  const Complex<V> logarithm{(std::numbers::ln2_v<Number> - std::numbers::egamma_v<Number>)-log_x,
                             -std::numbers::pi_v<Number> / 4};
  Complex<V> sum{0.0, 0.0};
  Complex<V> turn{1.0, 0.0};
  V size = over_power;
  Number harmonic = 0;
  for (int k = 0; k < terms; ++k) {
    // The factor that the derivatives bring down from x^p at p = 2 k, and its derivative in p.
    Number falling = 1;
    Number falling_rate = 0;
    for (int j = 0; j < order; ++j) {
      falling_rate = falling_rate * (2 * k - j) + falling;
      falling *= 2 * k - j;
    }
    if (kind == Kind::k) {
      sum = sum + turn * ((logarithm + V(harmonic)) * V(falling) - V(falling_rate)) * size;
    } else if (falling != 0) {
      sum = sum + turn * (size * falling);
    }
    const Number next = k + 1;
    size = k == 0 ? second_power * 0.25 : size * (x * x) * (Number{0.25} / (next * next));
    harmonic += 1 / next;
    turn = times_i(turn);
  }
  return sum;
}

// Hankel's series (DLMF 10.40.1, 10.40.2) for the function or its first derivative, over
// e^(+-x / sqrt(2)) and the rotation by +-x / sqrt(2) + first_phase half turns.
template <Lanes V>
NDFN_LANE Complex<V> hankel_series(Kind kind, int order, int terms, V x) {
  using Number = typename V::Number;
  constexpr Number pi = std::numbers::pi_v<Number>;
  const V step = (kind == Kind::k ? 1 : -1) / (8 * std::numbers::sqrt2_v<Number>) / x;
  Complex<V> sum{1.0, 0.0};
  for (int k = terms; k > 0; --k) {
    const V factor = step * (static_cast<Number>(4 * order - (2 * k - 1) * (2 * k - 1)) / k);
    sum = {mul_add(sum.re + sum.im, factor, 1.0), (sum.im - sum.re) * factor};
  }
  return sum * sqrt((kind == Kind::k ? pi / 2 : 1 / (2 * pi)) / x);
}

NDFN_LANE constexpr double first_phase(Kind kind, int order) {
  return order == 0 ? -0.125 : kind == Kind::k ? 1.125 : 0.125;
}

}  // namespace ndfn::math::kelvin
