// The rules that give a node its type from those of its arguments.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// The node's arguments are in `graph`, which is typed.
Type infer_type(const Node& node, const Graph& graph);

}  // namespace ndfn::formula
