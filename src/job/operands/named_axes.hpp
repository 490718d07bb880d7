// Broadcasting by the names of dimensions.
#pragma once

#include <span>

#include "job/operands/common_grid.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

// Matches the operands in use whose axes all have names, and rearranges them to have their common
// axes. The others are left to broadcast against those by position. Returns the result's grid, and
// throws if the operands do not lie on one.
io::Grid match_named_axes(const Recipe& recipe, std::span<Operand> operands,
                          const Unchecked& unchecked);

// For a comparison: rearranges the second to have the axes of the first, as far as their names and
// coordinates tell. Returns how their coordinates differ, if they do and their shapes do not.
std::optional<std::string> match_for_comparison(std::span<Operand, 2> pair,
                                                const Unchecked& unchecked, const Log& log);

}  // namespace ndfn::job
