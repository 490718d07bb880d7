#include "tensor/extent.hpp"

#include <algorithm>

namespace ndfn {

Extent::Extent(const Dims& shape, Axes axes) : axes_(axes), lengths_(axes.reach(), 1) {
  for (std::size_t k = 0; k < std::min(lengths_.size(), shape.size()); ++k) {
    if (axes.has_from_last(k)) lengths_[k] = shape[shape.size() - 1 - k];
  }
}

Axes Extent::long_axes() const {
  Axes found;
  for (std::size_t k = 0; k < lengths_.size(); ++k) {
    if (lengths_[k] != 1) found = found | Axes::from_last(k);
  }
  return found;
}

Dims Extent::shape() const {
  Dims own;
  for (std::size_t k = lengths_.size(); k-- > 0;) {
    if (axes_.has_from_last(k)) own.push_back(lengths_[k]);
  }
  return own;
}

Dims Extent::spread(std::size_t rank) const {
  Dims all;
  for (std::size_t k = rank; k-- > 0;) all.push_back(length(k));
  return all;
}

Axes Extent::among_own(Axes some) const {
  Axes places;
  for (std::size_t k = 0; k < lengths_.size(); ++k) {
    if ((axes_ & some).has_from_last(k))
      places = places | Axes::from_last((axes_ & Axes::last(k)).count());
  }
  return places;
}

Axes Extent::own_axis(std::size_t index) const {
  return axes_.each().at(index);
}

Extent Extent::only(Axes kept) const {
  return {spread(lengths_.size()), axes_ & kept};
}

std::optional<Extent> Extent::joined(const Extent& other) const {
  Extent both = lengths_.size() < other.lengths_.size() ? other : *this;
  both.axes_ = axes_ | other.axes_;
  for (std::size_t k = 0; k < both.lengths_.size(); ++k) {
    if (length(k) != other.length(k) && length(k) != 1 && other.length(k) != 1) return std::nullopt;
    both.lengths_[k] = length(k) == 1 ? other.length(k) : length(k);
  }
  return both;
}

bool Extent::covers(const Extent& other) const {
  for (std::size_t k = 0; k < other.lengths_.size(); ++k) {
    if (other.length(k) != 1 && other.length(k) != length(k)) return false;
  }
  return true;
}

AxisMap Extent::map_to(Axes to) const {
  AxisMap map{Dims::filled(axes_.count(), 0), {}, {}, {}};
  for (std::size_t k = to.reach(); k-- > 0;) {
    if (!to.has_from_last(k)) continue;
    const bool is_own = axes_.has_from_last(k);
    const auto own = static_cast<std::int64_t>(axes_.without(Axes::last(k + 1)).count());
    map.add_axis(length(k), is_own ? own : AxisMap::no_axis, is_own ? 1 : 0);
  }
  return map;
}

}  // namespace ndfn
