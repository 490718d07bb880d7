// Makes each complex node two real ones, so that programs need only real registers.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// For a graph without reductions or derivatives. It also replaces each call that has only an
// equivalent formula. A value that `is_complex` becomes two consecutive ones, real part first.
Graph in_parts(const Graph& graph, const std::vector<bool>& is_complex);

// The value of a node, if it depends on numbers alone.
std::optional<std::complex<double>> value_at(const Graph& graph, NodeId id);

// What a call gives for these arguments. Only those that are complex in `graph` need a second part.
std::complex<double> complex_value_of(const Call& call, const Graph& graph,
                                      std::span<const std::complex<double>> arguments);

}  // namespace ndfn::formula
