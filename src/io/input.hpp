// Opening arrays in files of any format. The path "-" is standard input.
#pragma once

#include "io/open_array.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

// Without a name, the file's only numeric array.
OpenArray open_array(const std::string& path, const std::optional<std::string>& name,
                     const OpenOptions& options = {}, FieldPath fields = {});

SourcePtr open_attribute(const std::string& path, const std::string& object,
                         const std::string& name);

std::vector<ArrayInfo> list_arrays(const std::string& path);

// Nothing unless the file is netCDF or Zarr.
std::optional<std::vector<Attribute>> global_attributes(const std::string& path);

}  // namespace ndfn::io
