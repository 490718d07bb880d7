// Reading the members of an NPZ file, which is a zip archive of NPY files.
#pragma once

#include "io/open_array.hpp"

namespace ndfn::io {

// The name may leave out ".npy". Without one, the file's only numeric array.
OpenArray open_npz_member(const std::string& path, const std::optional<std::string>& name,
                          FieldPath fields);

std::vector<ArrayInfo> list_npz_members(const std::string& path);

}  // namespace ndfn::io
