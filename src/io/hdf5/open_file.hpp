// Opens HDF5 files for reading: sound, locked against writers, and watched for changes.
#pragma once

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// The caller of these holds the Lock.
Handle open_file(const std::string& path);

// For an object that an external link may have led to, in a file that HDF5 opened by itself.
void guard_linked_file(hid_t object, hid_t linking_file);

}  // namespace ndfn::io::hdf5
