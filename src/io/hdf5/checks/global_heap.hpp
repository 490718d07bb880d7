// Checks the heap in which HDF5 keeps text, lists of varying length and virtual mappings. It has no
// checksums, and damage to it makes HDF5 overrun its buffers or loop for ever.
#pragma once

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Throws unless the heap holds what an attribute or dataset points to. Only strings and lists of
// references are checked, since no other such values are read.
void require_sound_heap(hid_t holder, hid_t type, hid_t space);

// The same for the mappings of a virtual dataset at that path, which HDF5 decodes as it opens the
// dataset, before it tests their checksum. Any other object passes.
void require_sound_mappings(hid_t file, const std::string& path);

}  // namespace ndfn::io::hdf5
