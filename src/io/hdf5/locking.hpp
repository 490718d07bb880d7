// Who locks the HDF5 files that are read: HDF5 itself, unless this is called.
#pragma once

namespace ndfn::io::hdf5 {

// For a program that has HDF5 to itself, before its first use. HDF5 opens the sources of virtual
// datasets and the targets of external links by itself, and its locks would then be set against
// ours on an output. So they are turned off, and ndfn takes the same ones where they are due.
void take_over_locking();

}  // namespace ndfn::io::hdf5
