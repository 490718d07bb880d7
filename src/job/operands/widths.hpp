// The weights of the trapezoidal rule, as operands.
#pragma once

#include "formula/passes/reductions.hpp"
#include "job/operands/named_axes.hpp"

namespace ndfn::job {

// The names that the parsed recipe's reductions can take. For each trapezoid, it adds an operand
// with the width that each term stands for.
formula::AxisNames names_for_reductions(const Recipe& recipe, const Frame& frame,
                                        std::vector<Operand>& operands);

}  // namespace ndfn::job
