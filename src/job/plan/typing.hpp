// The passes over a recipe that need its operands' types.
#pragma once

#include <span>

#include "job/operands/operand.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

// Types the graph, picks its overloads, and rounds the numbers that are compared with float32 or
// float16 operands. The operands' axes are in their final places. Calls on numbers run with `isa`.
Recipe typed(const Recipe& parsed, std::span<const Operand> operands, math::Isa isa);

}  // namespace ndfn::job
