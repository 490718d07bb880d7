// The names of an operand's axes, by which it is matched with others.
#pragma once

#include "job/operands/operand.hpp"

namespace ndfn::job {

// Of two axes with one dimension, the first matches another operand's first, and so on.
struct AxisName {
  std::string name{};  // empty if it has none
  int repeat = 0;

  bool operator==(const AxisName&) const = default;
};

using AxisNames = std::vector<AxisName>;

// Whether it has axes, and a name for each.
bool is_named(const Operand& operand);

AxisNames axis_names(const Operand& operand);
AxisNames without(AxisNames names, const AxisNames& removed);

// Where each of `names` is among `all`, or AxisMap::no_axis.
Dims places_in(const AxisNames& all, const AxisNames& names);

// The index that drops an operand's names, and puts its axes at these places among so many. Those
// that are `reversed` it turns round. There is none if their order would have to change.
std::optional<std::string> placing_index(const Dims& places, std::size_t rank,
                                         const std::vector<bool>& reversed = {});

// Throws if one has a dimension on several axes and the other on fewer, so that it could lie along
// either. `common` are the axes of the operands before `later`.
void require_clear_repeats(const Operand& earlier, const Operand& later, const AxisNames& common);

}  // namespace ndfn::job
