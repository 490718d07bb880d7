// The rules that give a node its type from those of its arguments.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// The node's arguments are in `graph`, which is typed.
// Throws if their shapes do not broadcast, or a derivative cannot be taken.
Type infer_type(const Node& node, const Graph& graph);

// The two broadcast together. If they do not, this throws with a caret at the place.
Extent joined_at(const Place& place, const Extent& a, const Extent& b);

}  // namespace ndfn::formula
