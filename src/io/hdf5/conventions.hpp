// What netCDF's conventions make of a dataset that is read.
#pragma once

#include "io/array_info.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// From a dimension scale of one axis. Coordinates that cannot be read are left out.
Dimension dimension_of(hid_t scale);

// Whether the object is in a file that netCDF wrote.
bool is_in_netcdf(hid_t object);

// For a scale of one axis. An unlimited one is as long as the longest variable along it, whatever
// its own dataset says.
bool is_unlimited(hid_t scale);
std::int64_t length_of(hid_t scale);

// Adds the dimensions, if every axis has one, and unless `raw` unpacks the values.
void apply_conventions(hid_t dataset, bool raw, OpenArray& array);

}  // namespace ndfn::io::hdf5
