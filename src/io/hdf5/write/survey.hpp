// What an existing HDF5 file holds where results are to go.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "io/cf/model.hpp"

namespace ndfn::io::hdf5 {

struct Survey {
  bool has_name = false;   // any of them
  bool has_other = false;  // anything but datasets of those names, their groups, and what is spent
  std::vector<std::string>
      spent{};  // coordinates that ndfn stored, and that only those datasets use
  std::int64_t user_block = 0;
  std::int64_t page_size = 0;
  bool records_free_space = false;
  Model model = Model::plain;
};

// The names are absolute, with single slashes. Throws if one is taken by something that replacing
// it would lose or break, or lies under something other than a group of this file.
Survey survey(const std::string& path, std::span<const std::string> names);

}  // namespace ndfn::io::hdf5
