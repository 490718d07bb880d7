// The Huber loss by its definition, and the pseudo-Huber loss in a form that does not cancel:
// delta r^2 / (delta + hypot(delta, r)).
#pragma once

#include "math/families/elementary/kernel_hypot.hpp"

namespace ndfn::math::information {

struct HuberLoss {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V delta, V r) {
    return !(is_nan(delta) | is_nan(r));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V delta, V r) {
    const V loss = select(abs(r) <= delta, 0.5 * r * r, delta * neg_mul_add(delta, 0.5, abs(r)));
    return select(delta < 0.0, V(infinity), loss);
  }
};

struct SmoothHuberLoss {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V delta, V r) {
    return (delta > 0.0) & has_safe_squares(delta, r);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V delta, V r) {
    // The second factor is at most 1, so the first does not underflow early.
    return abs(delta * r) * (abs(r) / (delta + sqrt(sum_of_squares(delta, r))));
  }
};

struct Huber : Kernel<2, HuberLoss> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V delta, V r) {
    return Edges<V>().at((delta == 0.0) & (abs(r) == infinity), 0.0);
  }
};

struct PseudoHuber : Kernel<2, SmoothHuberLoss> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V delta, V r) {
    return Edges<V>()
        .at(delta == infinity, 0.5 * r * r)
        .at((delta < 0.0) | (abs(r) == infinity), infinity)
        .at(delta == 0.0, 0.0);
  }
};

}  // namespace ndfn::math::information
