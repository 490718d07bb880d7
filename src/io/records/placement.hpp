// Where the elements of a box lie in a contiguous array.
#pragma once

#include <algorithm>

#include "tensor/copy.hpp"

namespace ndfn::io {

// A box within a file, slowest axis first, in elements. Axes that it does not move along are left
// out, and those that continue one another are merged.
struct Placement {
  std::int64_t offset = 0;
  Dims counts;
  Dims strides;

  Placement(const Box& box, const Layout& layout, Order order)
      : offset(dot(box.start, layout.strides)) {
    const std::size_t rank = box.count.size();
    for (std::size_t i = 0; i < rank; ++i) {
      const std::size_t axis = order == Order::c ? i : rank - 1 - i;
      if (box.count[axis] > 1) append(box.count[axis], box.step[axis] * layout.strides[axis]);
    }
    if (counts.empty()) append(1, 1);
  }

  // Calls `visit` with the offset of each position of the first `axes` axes.
  template <class Visit>
  void for_outer(std::size_t axes, Visit visit) const {
    Dims outer = Dims::filled(axes, 0);
    std::copy_n(counts.begin(), axes, outer.begin());
    Dims position = Dims::filled(axes, 0);
    do {
      visit(offset + dot(position, strides));
    } while (advance(position, outer));
  }

 private:
  void append(std::int64_t count, std::int64_t stride) {
    if (!counts.empty() && strides[counts.size() - 1] == count * stride) {
      counts[counts.size() - 1] *= count;
      strides[counts.size() - 1] = stride;
    } else {
      counts.push_back(count);
      strides.push_back(stride);
    }
  }
};

}  // namespace ndfn::io
