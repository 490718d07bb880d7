// Gives the quicker kernels to the calls that need only float32's accuracy.
#pragma once

#include "formula/graph.hpp"
#include "ndfn/dtype.hpp"

namespace ndfn::formula {

// A value needs no more if it is stored as float32 and nothing else reads it. The mask is a program
// of its own, so it has no say, and cannot change an element's bits. `stored` has each value's
// type.
Graph with_float32_kernels(Graph graph, std::span<const DType> stored);

}  // namespace ndfn::formula
