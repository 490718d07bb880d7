// Cuts a graph at its reductions, into the graphs of single passes over arrays.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// The reductions under these nodes, in an order in which they can run. Those of one group have the
// same terms' extent, axes and condition, and need none of each other, so one pass serves them all.
std::vector<NodeIds> reductions_by_stage(const Graph& graph, std::span<const NodeId> roots);

// What a group's pass computes: each one's terms, with the mark of a missing element for those
// that are missing, where their condition holds.
Roots add_terms(Graph& graph, const NodeIds& group);

// With these roots, and with the input `indices.at(id)` for each reduction that they read.
Graph stage_graph(const Graph& graph, const Roots& roots,
                  const std::map<NodeId, std::size_t>& indices, std::vector<Type> input_types);

}  // namespace ndfn::formula
