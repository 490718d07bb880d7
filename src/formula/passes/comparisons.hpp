// Compares a float32 or float16 operand with a number in the operand's type, as NumPy 2 does.
#pragma once

#include "formula/passes/types.hpp"

namespace ndfn::formula {

// Returns the roots with each such number rounded to that type. So are the numbers on the way from
// the operand to the comparison, such as the 0.1 of `max(x, 0.1) > 0.1`, but only for its purposes.
NodeIds round_compared_numbers(Graph& graph, const NodeIds& roots, std::span<const Type> inputs);

}  // namespace ndfn::formula
