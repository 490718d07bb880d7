// Finds the calls that depend only on broadcast operands, so that they can be computed once and not
// for each element. Their bits do not change.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Calls that vary along the same axes, and are computed together into float64 arrays.
struct Hoist {
  NodeIds calls;
  Dims shape;
};

struct Hoists {
  std::vector<Hoist> groups;  // each may need those before it
  std::int64_t bytes = 0;     // that are set aside for them
};

// The calls under the values and the mask that vary along fewer axes than `shape` has, as far as
// they fit in `most_bytes`. The shape is not empty.
Hoists choose_hoists(const Graph& graph, const Dims& shape, std::int64_t most_bytes);

// For nodes that are computed beforehand, the index of the input that holds each.
using HeldNodes = std::map<NodeId, std::size_t>;

// Replaces those nodes by their inputs, which come after the graph's own.
Graph with_held_as_inputs(const Graph& graph, const HeldNodes& held);

}  // namespace ndfn::formula
