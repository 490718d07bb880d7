// The numbers by which netCDF knows a file's dimensions.
#pragma once

#include <optional>

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// The number for a new dimension, or none if the file does not use them. netCDF counts the scales
// that have no number as it meets them, and its variables may store that count. A new scale would
// shift it, so such scales are first given their numbers.
std::optional<std::int64_t> next_dimension_number(hid_t file);

}  // namespace ndfn::io::hdf5
