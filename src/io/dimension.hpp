// A named axis, as netCDF and HDF5's dimension scales have them.
#pragma once

#include "io/attribute.hpp"
#include "tensor/axis_map.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

struct Dimension {
  std::string name;
  SourcePtr coordinates{};              // as stored; null if it has none
  std::vector<Attribute> attributes{};  // of the coordinates, without HDF5's and netCDF's own
  // For coordinates that are text. `coordinates` then holds positions in this list.
  std::shared_ptr<const std::vector<std::string>> labels{};
};

// Those of an indexed array. There are none if the index adds an axis.
std::vector<Dimension> sliced(const std::vector<Dimension>& dimensions, const AxisMap& map);

// For two of one length: whether both lack coordinates, or have ones that mean the same.
bool same_coordinates(const Dimension& a, const Dimension& b);

// For one with labels: its own, in order.
std::vector<std::string> labels_of(const Dimension& dimension);

}  // namespace ndfn::io
