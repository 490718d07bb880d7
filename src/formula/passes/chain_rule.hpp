// The chain rule within one element, applied forwards, from the rules in the function table.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// The derivatives of the leaves that vary.
using Seeds = std::map<NodeId, NodeId>;

// Adds the derivative of `root`, in which Partial nodes stand for the rules of special functions.
// Empty if it does not vary. Throws if the way leads through an argument that has no rule.
std::optional<NodeId> add_derivative(NodeId root, const Seeds& seeds, Graph& graph);

// Adds the rule that it stands for.
NodeId add_rule(const Partial& partial, const Place& place, Graph& graph);

}  // namespace ndfn::formula
