// How positions in a sliced or broadcast array lead to positions in the array under it.
#pragma once

#include "ndfn/layout.hpp"

namespace ndfn {

struct AxisMap {
  static constexpr std::int64_t no_axis = -1;

  Dims origin;  // the position in the base that (0, 0, ...) leads to
  // For each new axis: its length, the base's axis that it moves along, and by how much.
  Dims shape;
  Dims axes;
  Dims steps;

  static AxisMap slicing(const Dims& base_shape, const Indices& indices);
  static AxisMap broadcasting(const Dims& base_shape, const Dims& target);

  void add_axis(std::int64_t length, std::int64_t base_axis, std::int64_t step);
  [[nodiscard]] Layout apply(const Layout& base) const;
};

}  // namespace ndfn
