// atan, atan2, asin and acos. Each is a multiple of pi / 4 plus an odd polynomial on [-1/2, 1/2].
//
//   atan(a / b)   a <= b / 2    directly
//                 a < 2 b       pi / 4 + atan((a - b) / (a + b)), where a - b is exact
//                 beyond        pi / 2 - atan(b / a)
//   asin(x)       |x| <= 1/2    directly
//                 beyond        pi / 2 - 2 asin(sqrt((1 - x) / 2))
#pragma once

#include "math/core/coefficients.hpp"
#include "math/core/extended.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32.hpp"

namespace ndfn::math {

// eighths pi / 4 + t + t z p(z), for 0 to 4 eighths of a turn.
template <Grade G, const auto& Series, Lanes V>
NDFN_LANE V arc_beyond(V eighths, V t, V z) {
  const V series = polynomial<G, Series>(z);
  if constexpr (G == Grade::single) {
    return mul_add(eighths, constants::pi_high / 4, mul_add(t * z, series, t));
  }
  const Extended<V> leading = ordered_sum(eighths * (constants::pi_high / 4), t);
  return leading.high +
         mul_add(t * z, series, mul_add(eighths, constants::pi_low / 4, leading.low));
}

// atan(a / b) = eighths pi / 4 + atan(t).
template <Lanes V>
struct ReducedArctangent {
  V eighths;
  V t;
};

// For a, b >= 0. Where they are within a factor of 2, their sum must be positive and finite.
template <Lanes V>
NDFN_LANE ReducedArctangent<V> reduce_arctangent(V a, V b) {
  const Mask<V> is_small = a + a <= b;
  const Mask<V> is_large = a >= b + b;
  const V numerator = select(is_small, a, select(is_large, -b, a - b));
  const V denominator = select(is_small, b, select(is_large, a, a + b));
  return {select(is_small, V(0.0), select(is_large, V(2.0), V(1.0))), numerator / denominator};
}

// For any x. Within 1.5 ULP at full grade, and 2^-28 relative at single.
template <Grade G, Lanes V>
NDFN_LANE V atan_of(V x) {
  const auto [eighths, t] = reduce_arctangent(abs(x), V(1.0));
  return copysign(arc_beyond<G, fits::atan_series>(eighths, t, t * t), x);
}

namespace elementary {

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
    // The origin has the angle of the x axis, on the side that the sign of x gives.
    const auto [eighths, t] =
        reduce_arctangent(abs(y), select(abs(y) + abs(x) == 0.0, V(1.0), abs(x)));
    const V mirrored = 2.0 + negate_by(eighths - 2.0, x);
    return copysign(arc_beyond<G, fits::atan_series>(mirrored, negate_by(t, x), t * t), y);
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

}  // namespace elementary
}  // namespace ndfn::math
