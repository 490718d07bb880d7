// Zarr's names for the types of elements, and its spellings of their values.
#pragma once

#include "io/zarr/metadata.hpp"

namespace ndfn::io::zarr {

// From NumPy's code, such as "<f8", or from a name, such as "float64".
std::optional<StoredNumber> number_type(const Json& name);

// Sets the metadata's `type` and `text`.
void set_type(const Json& name, Metadata& metadata);

// As version 2 has it.
std::string type_code(DType dtype);

// Null is zero. Throws if the value does not suit the type.
ElementBytes fill_of(const Json& value, DType dtype);
Json json_of_fill(const ElementBytes& fill, DType dtype);

Scalar scalar_of(const ElementBytes& element, DType dtype);
ElementBytes element_of(const Scalar& value, DType dtype);

}  // namespace ndfn::io::zarr
