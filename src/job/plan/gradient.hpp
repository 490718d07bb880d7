// The backward pass, as the derivative of a weighted sum.
#pragma once

#include <span>

#include "job/operands/operand.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

// Makes each value of a typed recipe its derivative in the operand `variable`, times the operand
// `upstream`.
Recipe as_weighted_derivative(Recipe recipe, std::size_t variable, std::size_t upstream);

// The same, summed to the variable's shape.
Recipe as_gradient(Recipe recipe, std::size_t variable, std::size_t upstream,
                   std::span<const Operand> operands);

}  // namespace ndfn::job
