// The attributes by which a variable names others, and where those others are.
#pragma once

#include <array>

#include "io/cf/grid.hpp"
#include "io/cf/stored_variable.hpp"

namespace ndfn::io {

// Those that tie variables to an array, and those that tie parts to such a variable.
inline constexpr std::array array_links{cf::coordinates, cf::grid_mapping, cf::cell_measures};
inline constexpr std::array part_links{cf::bounds, cf::climatology, cf::formula_terms};

struct Linked {
  std::string path;  // It need not lead to a variable.
  std::string key;   // as Variable's
};

// What the holder's attribute of that name names.
std::vector<Linked> linked_by(const StoredVariable& holder, std::string_view link);

// The path of the nearest thing of this name in the group or above it. `group` is an absolute path
// that ends in a slash.
std::optional<std::string> nearest_above(
    std::string group, const std::string& name,
    const std::function<bool(const std::string& path)>& exists);

// With a slash at its end.
std::string group_of(const std::string& path);

}  // namespace ndfn::io
