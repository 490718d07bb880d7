// Functions on (-1, 1) that are singular at its ends, as a small table in the distance d = 1 - |x|,
// which is exact where it is under 1/2.
#pragma once

#include "math/core/f32/piecewise.hpp"

namespace ndfn::math {

// The table's 32 rows, at four to an octave, reach from 1 down to here.
inline constexpr double least_f32_distance = 0x1p-8;
inline constexpr double greatest_f32_distance = 1 - 0x1p-24;

// The base of such a table's description.
struct DistancePieces {
  static constexpr F32Grid grid{0, least_f32_distance, 2};
  static constexpr std::size_t degree = 5;
};

// What the table of an odd function divides it by, so that its zero keeps a relative error.
__attribute__((always_inline)) inline LongDouble odd_divisor(LongDouble d) {
  return d < 0.5L ? 1 : 1 - d;
}

template <class Spec>
struct F32ByDistance : UsesF32Pieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) <= 1 - least_f32_distance;
  }
};

template <class Spec>
struct F32OddByDistance : F32ByDistance<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return F32ByDistance<Spec>::covers(x) & is_safe_factor(abs(x));
  }

  // For a caller that knows d better than x does.
  template <Lanes V>
  static NDFN_LANE V odd_value(const float* table, V d, V x) {
    const Extended<V> entry = F32OddByDistance::look_up(table, at_most(d, greatest_f32_distance));
    return negate_by(rounded_product(entry, select(d < 0.5, V(1.0), abs(x))), x);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    return odd_value(table, 1.0 - abs(x), x);
  }
};

}  // namespace ndfn::math
