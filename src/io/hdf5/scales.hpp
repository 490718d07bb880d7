// The dimension scales of a result, as netCDF expects them.
#pragma once

#include "io/dimension.hpp"
#include "io/hdf5/driver.hpp"

namespace ndfn::io::hdf5 {

// A scale that the group can see and that has the dimension's name, length and coordinates, or
// else a new one in the group. Where the name is taken, or `reserved`, it becomes NAME_1 and so on.
// `group` is an absolute path that ends in a slash.
Handle scale_for(const OverlaidFile& file, const std::string& group, const Dimension& dimension,
                 std::int64_t length, std::span<const std::string> reserved);

void attach_scales(hid_t dataset, std::span<const Handle> scales);

// Before a dataset is deleted, since its scales refer to it.
void detach_scales(hid_t dataset);

}  // namespace ndfn::io::hdf5
