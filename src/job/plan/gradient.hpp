// The backward pass, as a reduction.
#pragma once

#include <span>

#include "job/operands/operand.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

// Makes each output of a typed recipe a gradient: its derivatives are weighted by the operand
// `upstream`, and summed from `shape` to the shape of the recipe's variable.
Recipe as_gradient(Recipe recipe, std::size_t upstream, std::span<const Operand> operands,
                   const Dims& shape);

}  // namespace ndfn::job
