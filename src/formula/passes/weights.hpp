#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Multiplies the terms of each sum by their weights, so that the engine sees plain terms.
Graph with_weights_applied(Graph graph);

}  // namespace ndfn::formula
