#pragma once

#include "io/array_info.hpp"
#include "io/raw.hpp"

namespace ndfn::io::hdf5 {

// Makes `path` an HDF5 file with one contiguous dataset, complete but for the elements, and returns
// the offset at which they belong. They can then be written on all threads, without HDF5.
std::int64_t lay_out_file(const std::string& path, const std::string& name, const RawArray& array,
                          const std::vector<Attribute>& attributes);

}  // namespace ndfn::io::hdf5
