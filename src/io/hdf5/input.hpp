// Finding and opening the datasets of an HDF5 file.
#pragma once

#include "io/hdf5/library.hpp"
#include "io/open_array.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io::hdf5 {

// Without a name, the file's only numeric dataset.
OpenArray open_dataset(const std::string& path, const std::optional<std::string>& name,
                       const OpenOptions& options, FieldPath fields);

// Of a group or a dataset.
SourcePtr open_attribute(const std::string& path, const std::string& object,
                         const std::string& name);

std::vector<ArrayInfo> list_datasets(const std::string& path);

}  // namespace ndfn::io::hdf5
