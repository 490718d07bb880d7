// What an existing HDF5 file holds where results are to go.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace ndfn::io::hdf5 {

struct Survey {
  bool has_name = false;   // any of them
  bool has_other = false;  // anything that a file with only datasets of those names would not have
  std::int64_t user_block = 0;
  bool is_netcdf = false;
};

// The names are absolute, with single slashes. Throws if one is taken by something that replacing
// it would lose or break, or lies under something other than a group of this file.
Survey survey(const std::string& path, std::span<const std::string> names);

}  // namespace ndfn::io::hdf5
