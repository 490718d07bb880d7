// One open dataset: its description, and its elements as a source of tiles.
#pragma once

#include "io/array_info.hpp"
#include "io/hdf5/library.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io::hdf5 {

// Without name, dimensions and attributes.
ArrayInfo describe(hid_t dataset);

SourcePtr dataset_source(Handle dataset);

}  // namespace ndfn::io::hdf5
