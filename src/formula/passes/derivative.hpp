#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Replaces each value by its elementwise derivative in an input, from the rules in the function
// table. In a sum that is the derivative of its terms, and its weights are held constant. Throws if
// the way there leads through an argument that has no rule.
Graph differentiated(Graph graph, std::size_t variable);

}  // namespace ndfn::formula
