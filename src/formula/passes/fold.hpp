// Works out the part of a graph that depends on numbers alone.
#pragma once

#include "formula/graph.hpp"
#include "math/kernel/isa.hpp"

namespace ndfn::formula {

// `numbers` has the value of each input that is one. The kernels do the work, so a folded call has
// the bits that it would have on an array. A `where` whose condition is known drops its other
// branch.
void fold_constants(Graph& graph, std::span<const std::optional<double>> numbers, math::Isa isa);

// What the call's kernel gives for one element.
double value_of_call(const Node& call, std::span<const double> arguments, math::Isa isa);

// After folding: throws if the roots give a fractional constant to a whole-number argument.
void require_whole_numbers(const Graph& graph, std::span<const NodeId> roots);

}  // namespace ndfn::formula
