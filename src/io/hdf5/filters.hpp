// The filters of a chunked dataset.
#pragma once

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Its one parameter is the level.
inline constexpr H5Z_filter_t zstd_filter = 32015;

// Lets HDF5 create and read datasets with that filter, without a plugin. Repeating it is harmless.
void register_zstd_filter();

}  // namespace ndfn::io::hdf5
