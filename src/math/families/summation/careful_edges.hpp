#pragma once

#include <optional>

#include "math/kernel/edges.hpp"
#include "math/lanes/one_lane.hpp"

namespace ndfn::math::summation {

// The value that a kernel's edges give, so that its careful path need not state them again.
template <class K, class... Arguments>
std::optional<double> edge_of(Arguments... arguments) {
  const Edges<OneLane> edges = edges_of<K>(OneLane(arguments)...);
  return any(edges.settled) ? std::optional(edges.value.value) : std::nullopt;
}

}  // namespace ndfn::math::summation
