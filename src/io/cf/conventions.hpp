// What the CF conventions make of an array that is read. docs/netcdf.md gives the rules.
#pragma once

#include "io/cf/model.hpp"
#include "io/cf/stored_variable.hpp"
#include "io/open_array.hpp"

namespace ndfn::io {

// The array's source gives the variable's stored values. This adds its grid and units, unpacks the
// values, and marks the missing ones. Where `full_shape` is larger than the source's, the array
// ends in missing elements. With `raw` it adds only the grid.
void apply_conventions(const StoredVariable& stored, Model model, const Dims& full_shape, bool raw,
                       OpenArray& array);

}  // namespace ndfn::io
