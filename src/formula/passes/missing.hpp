// Works out, as conditions in the graph, where a formula's value is missing.
//
// A value is missing where an argument that it uses is. `where` and `coalesce` use only the
// argument that they choose. A formula that tests a value with isnan, isfinite or ismissing handles
// it itself: conditions then see its missing elements as NaN, and are not made missing by them.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Makes the graph's tests see missing elements, and adds the roots that say where each value, or
// each term of a reduction, is missing. `can_be_missing` has a flag for each input.
Graph with_missing_traced(Graph graph, const std::vector<bool>& can_be_missing);

}  // namespace ndfn::formula
