#include "ndfn/layout.hpp"

#include <algorithm>

#include "ndfn/error.hpp"
#include "tensor/axis_map.hpp"

namespace ndfn {

Layout Layout::contiguous(const Dims& shape, Order order) {
  element_count(shape);
  if (order == Order::c) return contiguous(shape.reversed(), Order::f).transpose();
  Layout layout{shape, {}};
  std::int64_t stride = 1;
  for (const std::int64_t length : shape) {
    layout.strides.push_back(stride);
    stride *= std::max<std::int64_t>(length, 1);
  }
  return layout;
}

bool Layout::is_contiguous(Order order) const {
  if (element_count(shape) == 0) return true;
  const Dims wanted = contiguous(shape, order).strides;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1 && strides[axis] != wanted[axis]) return false;
  }
  return true;
}

Layout Layout::slice(const Indices& indices) const {
  return AxisMap::slicing(shape, indices).apply(*this);
}

Layout Layout::broadcast_to(const Dims& target) const {
  element_count(target);
  return AxisMap::broadcasting(shape, target).apply(*this);
}

Layout Layout::transpose() const {
  return {shape.reversed(), strides.reversed(), offset};
}

Layout Layout::reshape(const Dims& target, Order order) const {
  const std::int64_t count = element_count(shape);
  Dims resolved = target;
  if (auto* free = std::find(resolved.begin(), resolved.end(), -1); free != resolved.end()) {
    *free = 1;
    *free = count / std::max<std::int64_t>(element_count(resolved), 1);
  }
  if (element_count(resolved) != count) {
    throw Error("cannot reshape " + to_string(shape) + " to " + to_string(target) +
                ": the number of elements differs");
  }
  if (!is_contiguous(order)) {
    throw Error("cannot reshape a view whose elements are not contiguous in that order");
  }
  return {resolved, contiguous(resolved, order).strides, offset};
}

}  // namespace ndfn
