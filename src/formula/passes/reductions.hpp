// Makes each written reduction of the few that the engine has, and gives those their conditions.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// What the names that a reduction takes can mean.
struct AxisNames {
  std::map<std::string, Axes, std::less<>> axes{};
  // For the name that a trapezoid takes: the input with the width that each term stands for.
  std::map<std::string, std::size_t, std::less<>> widths{};
  std::vector<std::string> operands{};  // for messages
};

// `written` has its arguments in `typed`. Throws for an axis that is unknown, or that they lack.
NodeId add_reduction(const WrittenReduce& written, const Place& place, const AxisNames& names,
                     Graph& typed);

// For a reduction that has terms and a condition.
NodeId add_reduce(const Reduction& reduction, const Extent& extent, NodeId terms, NodeId condition,
                  Graph& typed);

// Adds the mask to the condition of each reduction under the values whose terms it fits. Those
// under the mask stay as they are. Returns whether there was any.
bool mask_terms(Graph& typed);

}  // namespace ndfn::formula
