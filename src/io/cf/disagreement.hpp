// Whether two variables describe the same places.
#pragma once

#include "io/cf/grid.hpp"

namespace ndfn::io {

// How two coordinate variables differ, as in "at index 2 they are 10 and 15", or nothing if they
// mean the same.
std::optional<std::string> disagreement(const Variable& a, const Variable& b);

// The same of two grid mappings, whatever size they give the Earth.
std::optional<std::string> disagreement_of_mappings(const Variable& a, const Variable& b);

// For two of one axis: whether one rises and the other falls.
bool run_opposite_ways(const Variable& a, const Variable& b);

}  // namespace ndfn::io
