// The names in an HDF5 file.
#pragma once

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

struct Link {
  std::string name;  // absolute
  bool hard;
};

// Each group is entered once, so that cycles end, and never by a soft or external link. Unlike
// H5Lvisit, this goes on past an object that cannot be opened.
std::vector<Link> links_of(hid_t file);

}  // namespace ndfn::io::hdf5
