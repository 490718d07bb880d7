// Regions made from other regions.
#pragma once

#include "math/kernel/kernel.hpp"

namespace ndfn::math {

// A region that has a table, applied to -x.
template <class Region>
struct Mirrored : Region {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Region::covers(-x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return Region::template evaluate<G>(table, -x);
  }
};

// Gives float32 the full grade. That halves the compile time of a region whose speed matters less.
template <class Region>
struct AtFullGrade : Region {
  static constexpr bool is_full_only = true;
};

}  // namespace ndfn::math
