// The edges of a function's domain: the arguments at which its value is a limit, or is undefined.
//
// A kernel states them in a static template over the lane type:
//
//   template <Lanes V>
//   static NDFN_LANE Edges<V> edges(V n, V x) {
//     return Edges<V>().at(x == 0.0, -infinity).at(x == infinity, 0.0).undefined(x < 0.0);
//   }
//
// A NaN argument gives NaN without being mentioned, unless the kernel is a TakesNan.
//
// The edges are tried before or after the regions, whichever is quicker for the block. So where a
// region also takes a lane, both must give the same bits. For a kernel with an f32 region they also
// run on floats, and must then decide and round as they do on doubles. The unit tests check both.
#pragma once

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

template <Lanes V>
struct Edges {
  V value = 0.0;
  Mask<V> settled = V(0.0) < 0.0;

  NDFN_LANE Edges() {}  // NOLINT(modernize-use-equals-default): nvcc needs it on both sides.
  NDFN_LANE Edges(V its_value, Mask<V> where) : value(its_value), settled(where) {}

  // A later call overrides an earlier one.
  [[nodiscard]] NDFN_LANE Edges at(Mask<V> where, V limit) const {
    return {select(where, limit, value), settled | where};
  }

  [[nodiscard]] NDFN_LANE Edges undefined(Mask<V> where) const { return at(where, not_a_number); }
};

// For a function that can have a value at a NaN argument. Its own edges must settle NaN.
template <class K>
struct TakesNan : K {
  static constexpr bool takes_nan = true;
};

// This must be a concept: written in place on a function's pack of parameters, the requirement can
// be false in nvcc though it holds.
template <class K, class... Args>
concept HasEdges = requires(Args... args) {
  K::edges(args...);
};

template <class K, Lanes V, class... Rest>
NDFN_LANE Edges<V> edges_of(V first, Rest... rest) {
  Edges<V> edges;
  if constexpr (HasEdges<K, V, Rest...>) edges = K::edges(first, rest...);
  if constexpr (requires { K::takes_nan; }) {
    return edges;
  } else {
    return edges.undefined((is_nan(first) | ... | is_nan(rest)));
  }
}

}  // namespace ndfn::math
