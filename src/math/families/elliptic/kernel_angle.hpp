// An angle of many turns, as a count of half turns and the sine and cosine of the whole.
#pragma once

#include "math/core/trig.hpp"

namespace ndfn::math::elliptic {

// Up to this size, the product with 2 / pi finds the nearest right angle to 2^-12 of one.
inline constexpr double greatest_angle = 0x1p40;

template <Lanes V>
struct Turned {
  V half_turns;  // the nearest whole number to the angle over pi
  V sine;
  V cosine;
};

// The angle is reduced to 2^-105 of itself. The sine and cosine are NaN if its distance from a
// multiple of pi / 2 is under `least_distance` times itself.
template <Lanes V>
NDFN_OUTLINED Turned<V> turned_by(Extended<V> angle, double least_distance) {
  const V shifted = mul_add(angle.high, 2 / constants::pi_high, rounding_shift);
  const V k = shifted - rounding_shift;
  Extended<V> rest = exact_sum(residual(k, V(constants::pi_high / 2), angle.high),
                               neg_mul_add(k, constants::pi_low / 2, angle.low));
  const V half_turns = rint(mul_add(k, 0.5, copysign(V(0.25), rest.high)));
  const Mask<V> is_known = abs(rest.high) >= abs(angle.high) * least_distance;
  rest.high = select(is_known, rest.high, V(not_a_number));
  const Angle<V> reduced{bits_of(shifted), rest};
  return {half_turns, sine_of<Grade::full>(reduced), cosine_of<Grade::full>(reduced)};
}

}  // namespace ndfn::math::elliptic
