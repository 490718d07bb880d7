// The power series of the integrals, for |x| < 2^-7.
//
// With E(z) = z / 4 + z^2 / 96 + z^3 / 4320 and O(z) = 1 + z / 18 + z^2 / 600, and g for Euler's
// constant (DLMF 6.6.1 and 6.6.6):
//
//   chi(x) = g + log|x| + E(x^2)     expi(x) = chi(x) + x O(x^2)
//   ci(x)  = g + log|x| + E(-x^2)    exp1(x) = -expi(-x)
//   shi(x) = x O(x^2)
//
// The first term left out, x^7 / 35280, is under 2^-57 of any of them.
#pragma once

#include <numbers>

#include "math/families/gamma/kernel_range.hpp"

namespace ndfn::math::integrals {

enum class Integral { exp1, expi, chi, ci };

// O(z) - 1.
template <Lanes V>
NDFN_LANE V odd_excess(V z) {
  return z * mul_add(z, 1.0 / 600, 1.0 / 18);
}

template <Integral I>
struct SmallIntegral {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    const V size = I == Integral::exp1 ? x : abs(x);
    return (size > 0.0) & (size < 0x1p-7);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V z = I == Integral::ci ? -x * x : x * x;
    V series = mul_add(z, mul_add(z, mul_add(z, 1.0 / 4320, 1.0 / 96), 0.25), std::numbers::egamma);
    if constexpr (I == Integral::exp1 || I == Integral::expi) {
      series = mul_add(I == Integral::exp1 ? -x : x, 1.0 + odd_excess(z), series);
    }
    const V value = gamma::log_of_positive<G>(abs(x)) + series;
    return I == Integral::exp1 ? -value : value;
  }
};

struct SmallShi {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) < 0x1p-7;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return mul_add(x, odd_excess(x * x), x);
  }
};

}  // namespace ndfn::math::integrals
