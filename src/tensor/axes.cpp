#include "tensor/axes.hpp"

namespace ndfn {

Axes Axes::varying_in(const Layout& layout) {
  std::uint32_t bits = 0;
  for (std::size_t axis = 0; axis < layout.shape.size(); ++axis)
    bits = bits << 1 | (layout.shape[axis] > 1 && layout.strides[axis] != 0 ? 1 : 0);
  return Axes(bits);
}

Axes Axes::broadcast_between(const Dims& shape, const Dims& target) {
  const std::size_t added = target.size() - shape.size();
  std::uint32_t bits = 0;
  for (std::size_t axis = 0; axis < target.size(); ++axis)
    bits = bits << 1 | (axis < added || shape[axis - added] != target[axis] ? 1 : 0);
  return Axes(bits);
}

std::vector<Axes> Axes::each() const {
  std::vector<Axes> all;
  for (std::size_t after = reach(); after-- > 0;) {
    if (has_from_last(after)) all.push_back(from_last(after));
  }
  return all;
}

Dims Axes::part_of(Dims shape) const {
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (!has(axis, shape.size())) shape[axis] = 1;
  }
  return shape;
}

}  // namespace ndfn
