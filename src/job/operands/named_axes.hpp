// Broadcasting by the names of dimensions.
#pragma once

#include <span>

#include "job/operands/axis_names.hpp"
#include "job/operands/common_grid.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

// The axes of a whole job. Those that operands have to themselves come first.
struct Frame {
  AxisNames names;
  std::size_t own_count;
  CommonGrid grid;

  [[nodiscard]] std::map<std::string, Axes, std::less<>> axes_by_name() const;
  // Those along which an operand without names may lie.
  [[nodiscard]] Axes positional_axes() const { return Axes::last(names.size() - own_count); }
};

// Matches the operands in use whose axes all have names, and rearranges them to have their common
// axes. The others are left to broadcast against those by position. Throws if the operands do not
// lie on one grid. The recipe is as parsed.
Frame match_named_axes(const Recipe& recipe, std::span<Operand> operands,
                       const Unchecked& unchecked);

// For a comparison: rearranges the second to have the axes of the first, as far as their names and
// coordinates tell. Returns how their coordinates differ, if they do and their shapes do not.
std::optional<std::string> match_for_comparison(std::span<Operand, 2> pair,
                                                const Unchecked& unchecked, const Log& log);

}  // namespace ndfn::job
