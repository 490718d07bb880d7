// The kernel of a second derivative's fallback. Its rule passes NaN for the elements that it has
// computed itself, which are edges, and every other element goes to the careful path.
#pragma once

#include "math/families/fallback/kernel_list.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::fallback {

// A kernel needs a region.
struct EmptyRegion {
  static constexpr bool is_full_only = true;

  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V first, Rest... /*rest*/) {
    return first > infinity;
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(V /*first*/, Rest... /*rest*/) {
    return not_a_number;
  }
};

template <std::size_t Arity>
struct OnlyNan : Kernel<Arity, EmptyRegion> {};

}  // namespace ndfn::math::fallback
