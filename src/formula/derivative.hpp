#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// The elementwise derivative of `root` with respect to an input's node, from the rules in the
// function table. Throws if the way there leads through an argument that has no rule.
NodeId derivative(Graph& graph, NodeId root, NodeId variable);

}  // namespace ndfn::formula
