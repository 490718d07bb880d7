// netCDF's conventions for packed and missing values, as far as they apply to complex numbers.
#pragma once

#include "io/attribute.hpp"
#include "io/open_array.hpp"

namespace ndfn::io {

// An element is missing if it equals the _FillValue or a missing_value, or has a NaN part as that
// has. A scale and an offset are real. A valid range means nothing, since there is no order.
void unpack_complex(std::span<const Attribute> attributes, const Dims& full_shape,
                    OpenArray& array);

}  // namespace ndfn::io
