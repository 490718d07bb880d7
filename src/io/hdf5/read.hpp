// Finding and opening the datasets of an HDF5 file.
#pragma once

#include "io/array_info.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io::hdf5 {

// Without a name, the file's only numeric dataset.
OpenArray open_dataset(const std::string& path, const std::optional<std::string>& name);

std::vector<ArrayInfo> list_datasets(const std::string& path);

struct Survey {
  bool has_name;
  bool has_other;  // anything that a file with only a dataset of that name would not have
};

// `name` is absolute, with single slashes.
Survey survey(const std::string& path, const std::string& name);

}  // namespace ndfn::io::hdf5
