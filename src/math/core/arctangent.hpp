// The arctangent for other kernels, as a multiple of pi / 4 plus an odd polynomial on [-1/2, 1/2].
//
//   atan(a / b)   a <= b / 2    directly
//                 a < 2 b       pi / 4 + atan((a - b) / (a + b)), where a - b is exact
//                 beyond        pi / 2 - atan(b / a)
#pragma once

#include "math/core/coefficients.hpp"
#include "math/core/extended.hpp"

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

// atan2, where |y| + |x| is finite.
template <Grade G, Lanes V>
NDFN_LANE V polar_angle(V y, V x) {
  // The origin has the angle of the x axis, on the side that the sign of x gives.
  const auto [eighths, t] =
      reduce_arctangent(abs(y), select(abs(y) + abs(x) == 0.0, V(1.0), abs(x)));
  const V mirrored = 2.0 + negate_by(eighths - 2.0, x);
  return copysign(arc_beyond<G, fits::atan_series>(mirrored, negate_by(t, x), t * t), y);
}

}  // namespace ndfn::math
