// Where each element of an array lies.
#pragma once

#include "ndfn/dims.hpp"
#include "ndfn/index.hpp"

namespace ndfn {

// Which axis varies fastest: the last (C) or the first (F).
enum class Order : char { c = 'C', f = 'F' };

// Strides count elements. They may be negative, or zero along a broadcast axis.
struct Layout {
  Dims shape;
  Dims strides;
  std::int64_t offset = 0;

  static Layout contiguous(const Dims& shape, Order order = Order::c);

  [[nodiscard]] bool is_contiguous(Order order) const;
  [[nodiscard]] Layout slice(const Indices& indices) const;
  [[nodiscard]] Layout broadcast_to(const Dims& target) const;
  [[nodiscard]] Layout transpose() const;

  // The same elements, counted in this order, in a shape of which one length may be -1. Throws if
  // the count differs or the elements are not contiguous in that order.
  [[nodiscard]] Layout reshape(const Dims& target, Order order = Order::c) const;
};

}  // namespace ndfn
