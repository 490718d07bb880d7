// Reads the dimensions of an array, and the variables that its attributes name.
#pragma once

#include "io/cf/grid.hpp"
#include "io/cf/stored_variable.hpp"

namespace ndfn::io {

// For an array of this shape. What cannot be read, or does not fit the array, is left out.
Grid read_grid(const StoredVariable& array, const Dims& shape);

// It lies along no axis of an array. It has no values if they cannot be read.
Variable read_variable(const StoredVariable& stored);

}  // namespace ndfn::io
