// Reads the dimensions of a dataset, and the variables that its attributes name.
#pragma once

#include "io/cf/grid.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

inline constexpr const char* dimension_id = "_Netcdf4Dimid";
inline constexpr const char* dimension_ids = "_Netcdf4Coordinates";

// Each axis's dimension scale, or an invalid handle; empty if no axis has one.
std::vector<Handle> scales_of(hid_t dataset);

// Their names, with "" for an axis that has none.
std::vector<std::string> dimension_names(hid_t dataset);

// Those scales, and the datasets that its attributes name.
std::vector<Handle> describers_of(hid_t dataset);

// For an array of this shape. What cannot be read, or does not fit the array, is left out.
Grid read_grid(hid_t dataset, std::span<const Handle> scales, const Dims& shape);

// It lies along no axis of an array. It has no values if they cannot be read.
Variable read_variable(hid_t dataset);

// The path of the nearest link of this name in the group or above it. `group` is an absolute path
// that ends in a slash.
std::optional<std::string> visible_link(hid_t file, std::string group, const std::string& name);

// The values of a whole-number attribute, or none.
std::vector<std::int64_t> whole_attribute(hid_t object, const char* name);

}  // namespace ndfn::io::hdf5
