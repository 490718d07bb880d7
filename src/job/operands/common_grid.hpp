// The grid that operands have in common, with the checks that they describe the same places.
#pragma once

#include <map>
#include <set>

#include "job/operands/operand.hpp"

namespace ndfn::job {

// The names of dimensions and variables whose values are not compared. An entry may have several,
// between commas.
using Unchecked = std::vector<std::string>;

class CommonGrid {
 public:
  // A companion adapts to the result, as a mask or a fill does. In a comparison, as `diff` makes,
  // scalar coordinates must agree too.
  enum class Role { argument, companion, compared };

  CommonGrid(std::size_t rank, const Unchecked& unchecked);

  // `places` has the common axis for each of the operand's own. Returns the map that gives it all
  // the common axes, with those turned round whose coordinates run the other way. Throws if a
  // length differs.
  AxisMap include(const Operand& operand, const Dims& places, Role role);

  // Throws unless an operand that is placed by position has the lengths of the named axes there.
  void require_lengths(const Operand& operand) const;

  // The first way in which the operands' coordinates differ, if there is one, with the remedy.
  [[nodiscard]] std::optional<std::string> conflict() const;

  // For a value of that extent, in which unnamed operands may have stretched an axis of length 1.
  // What lies along an axis that it lacks is left out.
  [[nodiscard]] io::Grid grid(const Extent& extent) const;

  // Of the first of these axes.
  [[nodiscard]] const io::Dimension& dimension(Axes axes) const {
    return grid_.dimensions.at(grid_.dimensions.size() - axes.reach());
  }

 private:
  bool runs_backwards(const Operand& operand, std::size_t axis, std::size_t at);
  void add_variables(const Operand& operand, const io::Grid& grid, Role role);
  void add_coordinates(const Operand& operand, const io::Variable& variable, Role role);
  void note_conflict(const std::string& name, const std::string& text);
  [[nodiscard]] bool is_checked(const io::Variable& variable) const;

  io::Grid grid_;
  Dims lengths_;                     // -1 until an operand names the axis
  std::vector<std::string> owners_;  // of each dimension
  std::map<std::string, std::string> variable_owners_;
  std::set<std::string> dropped_;
  Unchecked unchecked_;
  std::string conflict_;
  std::string conflicting_names_;
};

// Gives the operand the map's axes, and the way back in `own_axes`, unless broadcasting would place
// it so anyway.
void rearrange(Operand& operand, const AxisMap& map);

}  // namespace ndfn::job
