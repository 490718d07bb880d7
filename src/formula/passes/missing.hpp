// Works out, as conditions in the graph, where a formula's value is missing.
//
// A value is missing where an argument that it uses is. `where` and `coalesce` use only the
// argument that they choose. A formula that tests a value with isnan, isfinite or ismissing handles
// it itself: conditions then see its missing elements as NaN, and are not made missing by them.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Makes the graph's tests see missing elements, tells each reduction which terms are missing, and
// adds the roots that say where each value is. `can_be_missing` has a flag for each input, and
// `is_masked` one for each value, which says whether the mask applies to it.
Graph with_missing_traced(const Graph& graph, const std::vector<bool>& can_be_missing,
                          const std::vector<bool>& is_masked);

// Whether each of the graph's values is missing just where any of these inputs is.
bool is_missing_with_any(const Graph& graph, std::span<const std::size_t> inputs);

}  // namespace ndfn::formula
