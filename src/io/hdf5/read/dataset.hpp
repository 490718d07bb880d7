// One open dataset: its description, and its elements as a source of tiles.
#pragma once

#include "io/hdf5/library.hpp"
#include "io/open_array.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io::hdf5 {

// Without name, dimensions and attributes.
ArrayInfo describe(hid_t dataset);

// Empty unless the dataset has an attribute of that name, with text in it.
std::string text_of_attribute(hid_t dataset, const char* name);

// The stored values, or those of a field.
OpenArray dataset_array(Handle dataset, const OpenOptions& options = {}, FieldPath fields = {});

}  // namespace ndfn::io::hdf5
