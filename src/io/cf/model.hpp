// The data models of HDF5 files, and how types and attributes are fitted to them.
#pragma once

#include "io/attribute.hpp"

namespace ndfn::io {

// Which readers a file must suit. Each is stricter than the one before. netCDF has no bool and no
// float16, and its classic model no groups, unsigned or 64-bit integers, or strings of varying
// length.
enum class Model { hdf5, netcdf, classic };

// The type itself if the model has it, and otherwise the nearest larger one. For 64-bit integers
// that is float64, which does not hold them all.
DType type_in(Model model, DType dtype);

// With the same values, but for a list of texts, which the classic model gets as one text of lines.
Attribute attribute_in(Model model, Attribute attribute);

}  // namespace ndfn::io
