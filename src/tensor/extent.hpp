// Which of a job's axes a value has, and how long they are.
#pragma once

#include <optional>
#include <vector>

#include "tensor/axes.hpp"
#include "tensor/axis_map.hpp"

namespace ndfn {

// Unlike a shape, it can lack an axis between two others. So a reduction takes axes away and leaves
// the others where they were.
class Extent {
 public:
  Extent() = default;
  // The shape has length 1 along any axis that is not among `axes`.
  Extent(const Dims& shape, Axes axes);
  explicit Extent(const Dims& shape) : Extent(shape, Axes::last(shape.size())) {}

  [[nodiscard]] Axes axes() const { return axes_; }
  // Those whose length is not 1.
  [[nodiscard]] Axes long_axes() const;

  // The lengths of its own axes.
  [[nodiscard]] Dims shape() const;
  // The same with a 1 for each of the last `rank` axes that it lacks.
  [[nodiscard]] Dims spread(std::size_t rank) const;

  // The place of each of these among its own axes, as a set of the axes of shape().
  [[nodiscard]] Axes among_own(Axes some) const;
  // The axis that is number `index` of shape().
  [[nodiscard]] Axes own_axis(std::size_t index) const;

  [[nodiscard]] Extent only(Axes kept) const;
  [[nodiscard]] Extent without(Axes dropped) const { return only(axes_.without(dropped)); }

  // By broadcasting. Empty if two lengths do not fit.
  [[nodiscard]] std::optional<Extent> joined(const Extent& other) const;
  // Whether broadcasting the other to this would stretch none of this one's axes.
  [[nodiscard]] bool covers(const Extent& other) const;

  // From an array with this shape() to one with the axes `to`. Those that only one has are of
  // length 1.
  [[nodiscard]] AxisMap map_to(Axes to) const;

  bool operator==(const Extent&) const = default;
  bool operator<(const Extent& other) const {
    return axes_ != other.axes_ ? axes_ < other.axes_ : lengths_ < other.lengths_;
  }

 private:
  [[nodiscard]] std::int64_t length(std::size_t from_last) const {
    return from_last < lengths_.size() ? lengths_[from_last] : 1;
  }

  Axes axes_;
  std::vector<std::int64_t> lengths_;  // from the last axis to the first that it has
};

}  // namespace ndfn
