// The passes over a recipe that need its operands' types.
#pragma once

#include <span>

#include "job/operands/operand.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

// Decides between the logical and the bitwise &, | and ~, and rounds the numbers that are compared
// with float32 or float16 operands. It comes before planning, which asks what is a condition.
void apply_operand_types(Recipe& recipe, std::span<const Operand> operands);

}  // namespace ndfn::job
