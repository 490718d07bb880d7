// Works out the part of a typed graph that depends on numbers alone.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Makes a constant of each node whose value is known. A `where` whose condition is known drops its
// other branch.
Graph folded(const Graph& graph);

// Throws if a fractional number goes to a whole-number argument under these nodes, outside the
// branches that folding drops.
void require_whole_numbers(const Graph& graph, std::span<const NodeId> roots);

}  // namespace ndfn::formula
