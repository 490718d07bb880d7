#pragma once

#include "math/lanes/lanes.hpp"

namespace ndfn::math::integrals {

// e^z E_v(z) = 1 / (z + v - 1 v / (z + v + 2 - 2 (v + 1) / (z + v + 4 - ...))), the even part of
// DLMF 8.19.17. The error falls as exp(-4 Re sqrt(depth z)). It runs backwards with one division,
// so |z + v + 2 depth|^(depth + 1) must not overflow.
template <class Order, class Number>
NDFN_LANE Number scaled_expint(Order v, Number z, int depth) {
  Number denominator = z + (v + 2.0 * depth);
  Number numerator(1.0);
  for (int k = depth; k-- > 0;) {
    const Number next = (z + (v + 2.0 * k)) * denominator - ((v + 1.0 * k) * (k + 1.0)) * numerator;
    numerator = denominator;
    denominator = next;
  }
  return numerator / denominator;
}

}  // namespace ndfn::math::integrals
