// Values that lie outside their dataset. Where they are missing, HDF5 silently gives zeros or fill
// values, so they are checked first.
#pragma once

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Opens the sources of a virtual dataset, nested ones too. Throws if one is gone or too small, or
// if a file of external storage is cut short.
std::vector<Handle> open_linked_storage(hid_t dataset);

}  // namespace ndfn::io::hdf5
