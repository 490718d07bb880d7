#include "tensor/axis_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ndfn/error.hpp"

namespace ndfn {
namespace {

struct Range {
  std::int64_t start;
  std::int64_t count;
  std::int64_t step;
};

Range resolve(const Slice& slice, std::int64_t length) {
  if (slice.step == 0) throw Error("a slice's step cannot be 0");
  const bool forward = slice.step > 0;
  const std::int64_t lowest = forward ? 0 : -1;
  const std::int64_t highest = forward ? length : length - 1;
  const auto bound = [&](std::optional<std::int64_t> given, std::int64_t otherwise) {
    return given ? std::clamp(*given < 0 ? *given + length : *given, lowest, highest) : otherwise;
  };
  const std::int64_t start = bound(slice.start, forward ? lowest : highest);
  const std::int64_t stop = bound(slice.stop, forward ? highest : lowest);
  if (forward ? stop <= start : stop >= start) return {0, 0, 1};
  const std::int64_t count = (stop - start + (forward ? -1 : 1)) / slice.step + 1;
  return {start, count, count > 1 ? slice.step : 1};
}

template <class Kind>
std::size_t count_of(const Indices& indices) {
  return static_cast<std::size_t>(std::count_if(indices.begin(), indices.end(), [](const Index& i) {
    return std::holds_alternative<Kind>(i);
  }));
}

}  // namespace

void AxisMap::add_axis(std::int64_t length, std::int64_t base_axis, std::int64_t step) {
  shape.push_back(length);
  axes.push_back(base_axis);
  steps.push_back(step);
}

AxisMap AxisMap::slicing(const Dims& base_shape, const Indices& indices) {
  const std::size_t consumed = count_of<std::int64_t>(indices) + count_of<Slice>(indices);
  if (consumed > base_shape.size()) {
    throw Error(
        fmt::format("{} indices are too many for the shape {}", consumed, to_string(base_shape)));
  }
  if (count_of<Ellipsis>(indices) > 1) throw Error("an index can hold only one '...'");

  AxisMap map;
  const auto take = [&](const Slice& slice) {
    const std::size_t axis = map.origin.size();
    const Range range = resolve(slice, base_shape[axis]);
    map.origin.push_back(range.start);
    map.add_axis(range.count, static_cast<std::int64_t>(axis), range.step);
  };
  for (const Index& index : indices) {
    if (const auto* slice = std::get_if<Slice>(&index)) {
      take(*slice);
    } else if (const auto* position = std::get_if<std::int64_t>(&index)) {
      const std::int64_t length = base_shape[map.origin.size()];
      if (*position < -length || *position >= length) {
        throw Error(fmt::format("index {} is outside axis {}, which has length {}", *position,
                                map.origin.size(), length));
      }
      map.origin.push_back(*position < 0 ? *position + length : *position);
    } else if (std::holds_alternative<NewAxis>(index)) {
      map.add_axis(1, no_axis, 0);
    } else {
      for (std::size_t i = consumed; i < base_shape.size(); ++i) take({});
    }
  }
  while (map.origin.size() < base_shape.size()) take({});
  return map;
}

AxisMap AxisMap::broadcasting(const Dims& base_shape, const Dims& target) {
  if (!broadcasts_to(base_shape, target)) {
    throw Error(fmt::format("the shape {} does not broadcast to {}", to_string(base_shape),
                            to_string(target)));
  }
  AxisMap map;
  map.origin = Dims::filled(base_shape.size(), 0);
  const std::size_t added = target.size() - base_shape.size();
  for (std::size_t axis = 0; axis < target.size(); ++axis) {
    if (axis < added || base_shape[axis - added] != target[axis]) {
      map.add_axis(target[axis], no_axis, 0);
    } else {
      map.add_axis(target[axis], static_cast<std::int64_t>(axis - added), 1);
    }
  }
  return map;
}

Layout AxisMap::apply(const Layout& base) const {
  Layout layout{shape, {}, base.offset};
  for (std::size_t axis = 0; axis < origin.size(); ++axis) {
    layout.offset += origin[axis] * base.strides[axis];
  }
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    layout.strides.push_back(axes[axis] == no_axis ? 0 : base.strides[axes[axis]] * steps[axis]);
  }
  return layout;
}

}  // namespace ndfn
