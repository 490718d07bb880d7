// The datatype of a dataset's elements, with its arrays and compounds.
#pragma once

#include "io/hdf5/library.hpp"
#include "io/records/element_type.hpp"

namespace ndfn::io::hdf5 {

Dims array_axes(hid_t type);

// Whether it has parts of varying length, or references. Those have another size in the file than
// HDF5 reports, which moves the fields after them.
bool has_pointers(hid_t type);

// A number whose bits only HDF5 can convert has the dtype that it is converted to.
ElementType element_type(hid_t type);

// A type of only that field, with its numbers in a form that ndfn decodes. Nothing if the stored
// bytes will do as they are. The path must be one that select_field accepts.
std::optional<Handle> converted_type(hid_t type, FieldPath path);

}  // namespace ndfn::io::hdf5
