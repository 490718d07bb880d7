// The filters of a chunked dataset.
#pragma once

#include <optional>

#include "io/codec.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Its one parameter is the level.
inline constexpr H5Z_filter_t zstd_filter = 32015;

// Lets HDF5 create and read datasets with that filter, without a plugin. Repeating it is harmless.
void register_zstd_filter();

struct Filter {
  H5Z_filter_t id;
  std::string name;
  unsigned parameter;  // the first, or 0
};

// From a dataset's creation properties, in the order in which they were applied.
std::vector<Filter> filters_of(hid_t properties);

// Nothing unless ndfn decodes them all itself.
std::optional<std::vector<Stage>> stages_of(const std::vector<Filter>& filters);

}  // namespace ndfn::io::hdf5
