// Dimension scales, and the numbers that netCDF gives them.
#pragma once

#include <span>

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

inline constexpr const char* dimension_id = "_Netcdf4Dimid";
inline constexpr const char* dimension_ids = "_Netcdf4Coordinates";

bool is_scale(hid_t object);

// For a scale. An unlimited one is as long as the longest variable along it, whatever its own
// dataset says.
bool is_unlimited(hid_t scale);
std::int64_t length_of(hid_t scale);

// Each axis's dimension scale, or an invalid handle; empty if no axis has one.
std::vector<Handle> scales_of(hid_t dataset);

// Their names, with "" for an axis that has none.
std::vector<std::string> dimension_names(hid_t dataset);

// netCDF gives a variable the length of its unlimited dimensions.
Dims shape_in_netcdf(std::span<const Handle> scales, Dims shape);

// The values of a whole-number attribute, or none.
std::vector<std::int64_t> whole_attribute(hid_t object, const char* name);

}  // namespace ndfn::io::hdf5
