// What netCDF's conventions make of a dataset that is read.
#pragma once

#include "io/array_info.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// From a dimension scale of one axis. Coordinates that cannot be read are left out.
Dimension dimension_of(hid_t scale);

// Adds the dimensions, if every axis has one, and unless `raw` unpacks the values.
void apply_conventions(hid_t dataset, bool raw, OpenArray& array);

}  // namespace ndfn::io::hdf5
