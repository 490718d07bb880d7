#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// For each node that a rule added, the call whose rule it was.
using DerivativeOrigins = std::map<NodeId, NodeId>;

// The elementwise derivative of each root with respect to an input's node, from the rules in the
// function table. Throws if the way there leads through an argument that has no rule.
NodeIds derivatives(Graph& graph, const NodeIds& roots, NodeId variable,
                    DerivativeOrigins* origins = nullptr);

}  // namespace ndfn::formula
