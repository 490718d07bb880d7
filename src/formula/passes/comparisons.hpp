// Compares a float32 or float16 operand with a number in the operand's type, as NumPy 2 does.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Rounds each such number to that type. So are the numbers on the way from the operand to the
// comparison, such as the 0.1 of `max(x, 0.1) > 0.1`, but only for its purposes.
Graph with_compared_numbers_rounded(Graph graph);

}  // namespace ndfn::formula
