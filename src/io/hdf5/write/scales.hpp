// Dimension scales, as netCDF expects them.
#pragma once

#include <optional>
#include <span>

#include "io/hdf5/write/driver.hpp"

namespace ndfn::io::hdf5 {

// Of the dataset at that path. With `bare_length`, it first creates one without coordinates there.
void make_scale(const OverlaidFile& file, const std::string& path,
                std::optional<std::int64_t> bare_length, bool grows);

void rename_scale(hid_t file, const std::string& from, const std::string& to);

// Tells netCDF the second dimension of a scale that has two.
void number_axes(hid_t scale, hid_t second);

bool has_unlimited_scale(hid_t file);

void attach_scales(hid_t dataset, std::span<const Handle> scales);

// Before a dataset is deleted, since its scales refer to it.
void detach_scales(hid_t dataset);

}  // namespace ndfn::io::hdf5
