// sinh, cosh and tanh.
//
//   sinh, cosh   |x| <= 708   the addition formulas (DLMF 4.35.1, 4.35.2) for k log(2) + r
//                beyond       e^|x| / 2, as a product that does not overflow early
//   tanh         any x        E / (E + 2), with E = expm1(2 |x|)
#pragma once

#include "math/core/exp.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32.hpp"

namespace ndfn::math::elementary {

template <bool Odd>
struct ModerateHyperbolic : CoversSizeUpTo<moderate_exponent> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const auto [shifted, r, parts] = reduce_exponent<G>(abs(x));
    const V rising = power_of_two(shifted - 1.0);
    const V falling = power_of_two((2 * exponent_shift - 2) - (shifted - 1.0));
    // The function and its derivative at k log(2).
    const V value = Odd ? rising - falling : rising + falling;
    const V derivative = Odd ? rising + falling : rising - falling;

    const V z = r * r;
    const V even = value * (z * polynomial<G, fits::cosh_series>(z));
    const V odd =
        mul_add(r * z, polynomial<G, fits::sinh_series>(z), G == Grade::single ? r : parts.low);
    const V curve = mul_add(derivative, odd, even);
    if constexpr (G == Grade::single) return Odd ? copysign(value + curve, x) : value + curve;
    // In sinh the linear terms can cancel, so they are summed first.
    return Odd ? copysign(mul_add(derivative, parts.high, value) + curve, x)
               : value + mul_add(derivative, parts.high, curve);
  }
};

template <bool Odd>
struct LargeHyperbolic {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) > moderate_exponent;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V root = exp_of_moderate<G>(0.5 * at_most(abs(x), saturated_exponent));
    return (Odd ? copysign(V(0.5), x) : V(0.5)) * root * root;
  }
};

struct HyperbolicTangent : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    constexpr double saturated = 20;  // where the result has become 1
    const Extended<V> parts = expm1_parts<G>(reduce_exponent<G>(2.0 * at_most(abs(x), saturated)));
    if constexpr (G == Grade::single) return copysign(parts.high / (parts.high + 2.0), x);
    const Extended<V> above = ordered_sum(parts.high, parts.low);
    const Extended<V> below = exact_sum(above.high, V(2.0));
    return copysign(rounded<G>(quotient_of<G>(above, {below.high, below.low + above.low})), x);
  }
};

template <bool Odd>
using Hyperbolic = WithF32<WithLimits<F32Hyperbolic<Odd>, 90>,
                           Kernel<1, ModerateHyperbolic<Odd>, LargeHyperbolic<Odd>>>;

struct Sinh : Hyperbolic<true> {};
struct Cosh : Hyperbolic<false> {};
struct Tanh : WithF32<F32Sigmoid<F32TanhPieces>, Kernel<1, HyperbolicTangent>> {};

}  // namespace ndfn::math::elementary
