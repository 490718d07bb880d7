// netCDF's data models, and how types, names and attributes are fitted to them.
#pragma once

#include "io/attribute.hpp"

namespace ndfn::io {

// Which readers a file must suit. Each is stricter than the one before. netCDF has no bool and no
// float16, and its classic model no groups, unsigned or 64-bit integers, or strings of varying
// length.
enum class Model { plain, netcdf, classic };

// The type itself if the model has it, and otherwise the nearest larger one. For 64-bit integers
// that is float64, which does not hold them all.
DType type_in(Model model, DType dtype);

// With the same values, but for a list of texts, which the classic model gets as one text of lines.
Attribute attribute_in(Model model, Attribute attribute);

// netCDF has no complex attributes.
bool can_hold(Model model, const Attribute& attribute);

// Throws unless the model has the type, and any groups in the array's name.
void require_array_in(Model model, DType dtype, std::string_view name);

// Throws unless the model allows this name for an attribute, or for one step of a path.
void require_name_in(Model model, std::string_view name);

// Whether its readers take default_fill() for missing in an array without a _FillValue.
bool has_default_fill(Model model);

// These have the forms that all the model's readers take.
Attribute text_attribute_in(Model model, std::string name, std::string text);
Attribute fill_attribute_in(Model model, Scalar value, DType dtype);

}  // namespace ndfn::io
