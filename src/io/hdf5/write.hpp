#pragma once

#include "io/array_info.hpp"
#include "io/raw.hpp"

namespace ndfn::io::hdf5 {

struct NewDataset {
  std::string name;
  RawArray array;
  std::vector<Attribute> attributes;
};

// Makes `path` an HDF5 file of contiguous datasets, complete but for the elements, and returns the
// offsets at which those belong. They can then be written on all threads, without HDF5.
std::vector<std::int64_t> lay_out_file(const std::string& path,
                                       std::span<const NewDataset> datasets);

}  // namespace ndfn::io::hdf5
