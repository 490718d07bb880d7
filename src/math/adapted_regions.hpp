// Regions made from other regions.
#pragma once

#include "math/kernel.hpp"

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

// Declines every lane at single grade, so that float32 gets the full one. That halves the compile
// time of a region whose speed matters less.
template <class Region>
struct AtFullGrade : Region {
  template <Grade G>
  __attribute__((always_inline)) static Table table() requires HasTable<Region> {
    return Region::template table<Grade::full>();
  }

  template <Grade G, Lanes V, Lanes... Rest>
  static NDFN_LANE auto evaluate([[maybe_unused]] const double* table, [[maybe_unused]] V first,
                                 [[maybe_unused]] Rest... rest) {
    if constexpr (G == Grade::single) {
      return V(not_a_number);
    } else {
      return evaluate_region<Region, G>(table, first, rest...);
    }
  }

  template <Grade G, Lanes... V>
  static NDFN_LANE auto evaluate(V... args) {
    return evaluate<G>(static_cast<const double*>(nullptr), args...);
  }
};

}  // namespace ndfn::math
