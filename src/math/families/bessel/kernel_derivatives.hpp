// The last step of the derivative rules in x. It declines the lanes where a formula over
// neighbouring orders fails, and so leaves them to a careful path that differentiates directly.
#pragma once

#include "math/families/bessel/kernel_whole_order.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::bessel {

// order / x times a function, less that of the next order, is its derivative (DLMF 10.6.2,
// 10.51.2). This declines where the terms cancel or leave the normal range, and where the rounding
// of order + 1 would show.
struct DerivativeFromNeighbours {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V order, V x, V at, V /*next*/) {
    return (abs(order) < 64.0) & (x > 0x1p-20) & ((order >= 0.0) | (x > -order)) &
           is_positive_normal(abs(at));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V order, V x, V at, V next) {
    const V derivative = decline_infinite(mul_sub(order / x, at, next));
    return select(abs(derivative) > 0x1p-20 * abs(at), derivative, V(not_a_number));
  }
};

// At the turning point, neighbouring orders cancel by n^(1/3). Beyond it they cancel at each zero.
struct DerivativeOfModerateOrder {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V /*x*/, V /*derivative*/) {
    return safe_order<(1 << 20) - 1>(n) == n;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x, V derivative) {
    return {derivative, select(abs(x) > n, floor_of(0x1p-46) / sqrt(abs(x) + 1.0), 0.0)};
  }
};

struct Derivative : Kernel<4, AtFullGrade<DerivativeFromNeighbours>> {};
struct WholeDerivative : Kernel<3, DerivativeOfModerateOrder> {};

}  // namespace ndfn::math::bessel
