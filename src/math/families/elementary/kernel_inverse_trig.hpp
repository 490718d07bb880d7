// atan, atan2, asin and acos. Each is a multiple of pi / 4 plus an odd polynomial on [-1/2, 1/2].
//
//   atan, atan2                 core/arctangent.hpp
//   asin(x)       |x| <= 1/2    directly
//                 beyond        pi / 2 - 2 asin(sqrt((1 - x) / 2))
#pragma once

#include "math/core/arctangent.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32.hpp"

namespace ndfn::math::elementary {

struct Arctangent : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return atan_of<G>(x);
  }
};

struct PolarAngle {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y, V x) {
    return abs(y) + abs(x) < infinity;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V y, V x) {
    return polar_angle<G>(y, x);
  }
};

template <bool Cosine>
struct Arcsine : CoversSizeUpTo<1> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V size = abs(x);
    const Mask<V> inner = size <= 0.5;
    const V z = select(inner, x * x, neg_mul_add(size, 0.5, 0.5));
    const V chord = 2.0 * sqrt(z);
    if constexpr (Cosine) {
      const V eighths = select(inner, V(2.0), 2.0 - copysign(V(2.0), x));
      return arc_beyond<G, fits::asin_series>(eighths, negate_by(select(inner, -size, chord), x),
                                              z);
    }
    const V eighths = select(inner, V(0.0), V(2.0));
    return copysign(arc_beyond<G, fits::asin_series>(eighths, select(inner, size, -chord), z), x);
  }
};

struct Atan : WithF32<F32OddWithFar<F32AtanPieces, F32FarArctangent>, Kernel<1, Arctangent>> {};

struct Atan2 : WithF32<F32PolarAngle, Kernel<2, PolarAngle>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y, V x) {
    constexpr double pi = constants::pi_high;
    const Mask<V> is_left = copysign(V(1.0), x) < 0.0;
    const Mask<V> is_x_infinite = abs(x) == infinity;
    const V steep = select(is_x_infinite, select(is_left, V(0.75 * pi), V(pi / 4)), V(pi / 2));
    return Edges<V>()
        .at(is_x_infinite | (abs(x) + abs(y) == 0.0), copysign(select(is_left, V(pi), V(0.0)), y))
        .at(abs(y) == infinity, copysign(steep, y));
  }
};

template <class F32, bool Cosine>
struct OnUnitInterval : WithF32<F32, Kernel<1, Arcsine<Cosine>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().undefined(abs(x) > 1.0);
  }
};

struct Asin : OnUnitInterval<F32OddByDistance<F32AsinPieces>, false> {};
struct Acos : OnUnitInterval<F32Arccosine, true> {};

}  // namespace ndfn::math::elementary
