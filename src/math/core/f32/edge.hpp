// Functions on (-1, 1) that are singular at its ends, as a small table in the gap 1 - |x|. The gap
// is exact where it is under 1/2.
#pragma once

#include "math/core/f32/piecewise.hpp"

namespace ndfn::math {

inline constexpr double least_narrow_gap = 0x1p-8;
inline constexpr double widest_narrow_gap = 1 - 0x1p-24;

// The base of such a table's description.
struct GapPieces {
  static constexpr NarrowGrid grid{0, least_narrow_gap, 2};
  static constexpr std::size_t degree = 5;
};

// What the table of an odd function divides it by, so that its zero keeps a relative error.
__attribute__((always_inline)) inline Wide odd_divisor(Wide gap) {
  return gap < 0.5L ? 1 : 1 - gap;
}

template <class Spec>
struct NarrowByGap : UsesNarrowPieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) <= 1 - least_narrow_gap;
  }
};

template <class Spec>
struct NarrowOddByGap : NarrowByGap<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return NarrowByGap<Spec>::covers(x) & is_safe_factor(abs(x));
  }

  // For a caller that knows the gap better than x does.
  template <Lanes V>
  static NDFN_LANE V odd_value(const float* table, V gap, V x) {
    const Extended<V> entry = NarrowOddByGap::look_up(table, at_most(gap, widest_narrow_gap));
    return negate_by(rounded_product(entry, select(gap < 0.5, V(1.0), abs(x))), x);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    return odd_value(table, 1.0 - abs(x), x);
  }
};

}  // namespace ndfn::math
