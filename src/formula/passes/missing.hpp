// Works out, as conditions in the graph, where a formula's value is missing.
//
// A value is missing where an argument that it uses is. `where` and `coalesce` use only the
// argument that they choose. A formula that tests a value with isnan, isfinite or ismissing handles
// it itself: conditions then see its missing elements as NaN, and are not made missing by them.
#pragma once

#include <set>

#include "formula/graph.hpp"

namespace ndfn::formula {

// Conditions, of which any one makes an element missing.
using Reasons = std::set<NodeId>;

struct Traced {
  NodeId value;        // in which the tests and `coalesce` see every missing element
  Reasons untested{};  // from values that the formula does not test
  Reasons tested{};    // from those that it tests, and yet uses

  [[nodiscard]] Reasons all() const;
};

// `can_be_missing` has a flag for each input.
Traced trace_missing(Graph& graph, NodeId root, const std::vector<bool>& can_be_missing);

// The values that the root tests with isnan, isfinite or ismissing.
NodeIds tested_values(const Graph& graph, NodeId root);

// The condition that any of them holds.
NodeId any_of(Graph& graph, const Reasons& reasons);

Reasons without(Reasons reasons, const Reasons& dropped);

}  // namespace ndfn::formula
