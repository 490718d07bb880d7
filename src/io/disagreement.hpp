// Whether two variables describe the same places.
#pragma once

#include "io/grid.hpp"

namespace ndfn::io {

// How two coordinate variables differ, as in "at index 2 they are 10 and 15", or nothing if they
// mean the same. Axes that lie along the same axis of the array are compared with each other.
std::optional<std::string> disagreement(const Variable& a, const Variable& b);

// The same of two grid mappings, whatever size they give the Earth.
std::optional<std::string> disagreement_of_mappings(const Variable& a, const Variable& b);

}  // namespace ndfn::io
