// The last step of the derivative rules in x. It declines the lanes where a formula over
// neighbouring orders fails, and so leaves them to a careful path that differentiates directly.
//
//   real order, |v| < 64 and x > max(2^-20, -v)   from the orders v and v + 1
//   whole order, n < 2^20                         the rule's own result, with a floor
#pragma once

#include "math/families/bessel/kernel_whole_order.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::bessel {

// C_v' = (v / x) C_v - C_(v + 1) (DLMF 10.6.2, 10.51.2).
struct DerivativeFromNeighbours {
  // The rule rounds v + 1, by up to 2^-47 for |v| < 64. At small x, C_(v + 1) magnifies that by
  // about log(2 (v + 1) / x), which is under 19 for x > 2^-20.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x, V c, V /*c_next*/) {
    return (abs(v) < 64.0) & (x > 0x1p-20) & ((v >= 0.0) | (x > -v)) & is_positive_normal(abs(c));
  }

  // A result under 2^-20 |C_v| is declined, since the terms cancel beside a zero of the derivative.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x, V c, V c_next) {
    const V derivative = decline_infinite(mul_sub(v / x, c, c_next));
    return select(abs(derivative) > 0x1p-20 * abs(c), derivative, V(not_a_number));
  }
};

// At the turning point |x| = n, neighbouring orders cancel by about n^(1/3), which is under 2^7
// here. Beyond it they cancel at each zero, so the error is relative to the modulus, which falls as
// 1 / sqrt(|x|).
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

struct Derivative : TakesNan<Kernel<4, AtFullGrade<DerivativeFromNeighbours>>> {};
struct WholeDerivative : TakesNan<Kernel<3, DerivativeOfModerateOrder>> {};

}  // namespace ndfn::math::bessel
