// sinh, cosh and tanh.
//
//   sinh, cosh   |x| <= 708   the addition formulas (DLMF 4.35.1, 4.35.2) for k log(2) + r
//                beyond       e^|x| / 2, as a product that does not overflow early
//   tanh         any x        E / (E + 2), with E = expm1(2 |x|)
#pragma once

#include "math/core/exp.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32.hpp"
#include "math/families/elementary/kernel_f32_exp.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::elementary {

// f(k log(2) + r) = f0 cosh(r) + f1 sinh(r), where f is sinh or cosh, and f0 and f1 are its value
// and derivative at k log(2).
template <bool Odd>
struct ModerateHyperbolic : CoversSizeUpTo<moderate_exponent> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const auto [shifted, r, parts] = reduce_exponent<G>(abs(x));
    const V u = power_of_two(shifted - 1.0);                               // 2^k / 2
    const V v = power_of_two((2 * exponent_shift - 2) - (shifted - 1.0));  // 2^-k / 2
    const V f0 = Odd ? u - v : u + v;
    const V f1 = Odd ? u + v : u - v;

    const V z = r * r;
    const V even = f0 * (z * polynomial<G, fits::cosh_series>(z));
    const V odd =
        mul_add(r * z, polynomial<G, fits::sinh_series>(z), G == Grade::single ? r : parts.low);
    const V rest = mul_add(f1, odd, even);
    if constexpr (G == Grade::single) return Odd ? copysign(f0 + rest, x) : f0 + rest;
    // In sinh the linear terms can cancel, so they are summed first.
    return Odd ? copysign(mul_add(f1, parts.high, f0) + rest, x)
               : f0 + mul_add(f1, parts.high, rest);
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
    constexpr double saturated = 20;  // 1 - tanh(20) < 2^-56, so the result has become 1
    const Extended<V> parts = expm1_parts<G>(reduce_exponent<G>(2.0 * at_most(abs(x), saturated)));
    if constexpr (G == Grade::single) return copysign(parts.high / (parts.high + 2.0), x);
    const Extended<V> numerator = ordered_sum(parts.high, parts.low);
    const Extended<V> denominator = exact_sum(numerator.high, V(2.0));
    return copysign(
        rounded<G>(quotient_of<G>(numerator, {denominator.high, denominator.low + numerator.low})),
        x);
  }
};

// e^90 / 2 is over 2^128, where floats end.
template <bool Odd>
struct Hyperbolic : WithF32<WithLimits<F32Hyperbolic<Odd>, 90>,
                            Kernel<1, ModerateHyperbolic<Odd>, AtFullGrade<LargeHyperbolic<Odd>>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(abs(x) > saturated_exponent, F32Hyperbolic<Odd>::limit(x));
  }
};

struct Sinh : Hyperbolic<true> {};
struct Cosh : Hyperbolic<false> {};
struct Tanh : WithF32<F32Sigmoid<F32TanhPieces>, Kernel<1, HyperbolicTangent>> {};

}  // namespace ndfn::math::elementary
