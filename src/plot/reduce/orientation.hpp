// Which way up a map lies, by its latitudes and longitudes.
#pragma once

#include "plot/reduce/axis.hpp"

namespace ndfn::plot {

// Whether the array's first long axis runs from west to east, and so is better drawn across.
bool is_stored_sideways(const io::Grid& grid, std::size_t first, std::size_t second);

// On a curvilinear grid, turns the axes so that north is up, if it lies one way, and so that the
// map is not mirrored.
void orient(const io::Grid& grid, Axis& rows, Axis& columns);

}  // namespace ndfn::plot
