// Finds the damage that HDF5 1.10 overlooks in what a header says of a dataset or an attribute.
// Headers in the oldest format, which is h5py's default, have no checksums.
#pragma once

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Its header, its type, its shape, the size of its storage and its filters' parameters.
void require_sound_dataset(hid_t dataset);

// Its type, its shape and the heap that holds its values.
void require_sound_attribute(hid_t attribute);

// The same for a dataset of strings, which is about to be read whole, and its chunks.
void require_sound_texts(hid_t dataset);

// The header and the whole index of a dataset that HDF5 will read on its own.
void require_sound_source(hid_t dataset);

}  // namespace ndfn::io::hdf5
