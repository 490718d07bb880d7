// What netCDF's conventions make of a dataset that is read.
#pragma once

#include "io/cf/model.hpp"
#include "io/hdf5/library.hpp"
#include "io/open_array.hpp"

namespace ndfn::io::hdf5 {

// Of the file that the object is in, by the marks that netCDF leaves.
Model model_of(hid_t object);

bool is_scale(hid_t object);

// For a scale. An unlimited one is as long as the longest variable along it, whatever its own
// dataset says.
bool is_unlimited(hid_t scale);
std::int64_t length_of(hid_t scale);

// Adds the grid, and unless `raw` unpacks the values.
void apply_conventions(hid_t dataset, bool raw, OpenArray& array);

}  // namespace ndfn::io::hdf5
