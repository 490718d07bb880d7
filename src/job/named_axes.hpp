// Broadcasting by the names of dimensions.
#pragma once

#include <span>

#include "job/operand.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

// Returns the result's dimensions, or none. If every argument but the scalars has names, they are
// matched by those: each named operand in use is rearranged to have the result's axes, and gets the
// way back in `own_axes`. Otherwise the result takes the names of an argument that has its shape.
std::vector<io::Dimension> match_named_axes(const Recipe& recipe, std::span<Operand> operands);

}  // namespace ndfn::job
