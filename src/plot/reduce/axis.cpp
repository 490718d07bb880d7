#include "plot/reduce/axis.hpp"

#include <numeric>

#include "ndfn/error.hpp"

namespace ndfn::plot {

std::vector<std::size_t> Bins::of_pixels(int pixels) const {
  const bool falls = firsts.front() > lasts.back();
  std::vector<std::size_t> bins(pixels);
  std::size_t bin = 0;
  for (int step = 0; step < pixels; ++step) {
    const int pixel = falls ? pixels - 1 - step : step;
    const double centre = (pixel + 0.5) / pixels;
    const auto distance = [&](double position) {
      return part_at(position, pixels) == pixel ? 0 : std::fabs(position - centre);
    };
    while (bin + 1 < size() && distance(firsts[bin + 1]) < distance(lasts[bin])) ++bin;
    bins[pixel] = bin;
  }
  return bins;
}

Axis::Axis(const job::Operand& operand, std::size_t number, Role role, const job::Log& log)
    : number_(number), length_(operand.source->shape()[number]) {
  const io::Dimension dimension =
      operand.names_axis(number) ? operand.grid.dimensions[number] : io::Dimension{};
  if (dimension.labels) {
    names_ = {dimension.labels, &dimension.labels->texts};
    name_numbers_ = Coordinates({.name = "", .values = dimension.values});
  } else if (dimension.values) {
    coordinates_ = Coordinates(dimension);
    if (with_context(operand.label(), [&] { return is_monotonic(); })) {
      units_ = io::text_attribute(dimension.attributes, "units").value_or("");
    } else {
      coordinates_ = {};
      log.warn("the coordinates of " + dimension.name +
               " have missing elements or are out of order, so the axis shows indices");
    }
  }
  const bool counts = coordinates_.are_indices() && !names_;
  if (dimension.name.empty()) {
    label_ = role == Role::rows ? "row" : role == Role::columns ? "column" : "index";
  } else {
    label_ = printable(dimension.name + (counts           ? " (index)"
                                         : units_.empty() ? ""
                                                          : " (" + units_ + ")"));
  }
  // Rows without coordinates lie as they are printed.
  downwards_ = role == Role::rows && coordinates_.are_indices();
  scale_ = scale_for(role);
}

bool Axis::is_monotonic() const {
  const Real first = coordinates_[0];
  const Real last = coordinates_[length_ - 1];
  if (!std::isfinite(last - first) || (first == last && length_ > 1)) return false;
  Real previous = first;
  for (std::int64_t index = 0; index < length_; ++index) {
    const Real value = coordinates_[index];
    if (!(first < last ? value >= previous : value <= previous)) return false;
    previous = value;
  }
  return true;
}

Scale Axis::scale_for(Role role) const {
  Real first = coordinates_[0];
  Real last = coordinates_[length_ - 1];
  if (role != Role::along_line) {  // a cell reaches halfway to its neighbours
    last += (last - coordinates_[length_ - 2]) / 2;
    first += (first - coordinates_[1]) / 2;
  }
  const Scale scale = Scale::spanning(std::min(first, last), std::max(first, last), false,
                                      coordinates_.are_whole());
  return role == Role::along_line ? scale.padded(0.015) : scale;
}

bool Axis::is_measured_like(const Axis& other) const {
  const auto unit = [](const Axis& axis) {
    return axis.units_.starts_with("degree") || axis.units_.starts_with("°") ? "°" : axis.units_;
  };
  return !names_ && !other.names_ && unit(*this) == unit(other) &&
         coordinates_.are_indices() == other.coordinates_.are_indices();
}

double Axis::position(std::int64_t index) const {
  const Real upwards = scale_.position(coordinates_[index]);
  return static_cast<double>(downwards_ ? 1 - upwards : upwards);
}

Ticks Axis::ticks(const Ruler& ruler) const {
  constexpr int longest_name = 16;
  const auto name = [&](Real index) -> std::string {
    if (index < 0 || index >= length_) return "";
    const auto which = static_cast<std::size_t>(name_numbers_[static_cast<std::int64_t>(index)]);
    return shortened(printable(names_->at(which)), longest_name, columns_of);
  };
  Ticks ticks = names_ ? ticks_for(scale_, ruler, name) : ticks_for(scale_, ruler);
  if (downwards_) {
    for (Tick& tick : ticks) tick.position = 1 - tick.position;
  }
  return ticks;
}

Bins Axis::bins(int pixels) const {
  constexpr std::int64_t block = Coordinates::block_length;
  Bins bins{{0}, {}, {}};
  for (std::int64_t last = 0; last < length_; bins.starts.push_back(++last)) {
    bins.firsts.push_back(position(last));
    const int pixel = part_at(bins.firsts.back(), pixels);
    const auto shares = [&](std::int64_t index) {
      return index < length_ && part_at(position(index), pixels) == pixel;
    };
    // Block by block and then by halves, so that stored coordinates are read in order.
    const std::int64_t stride = coordinates_.are_indices() ? length_ : block;
    std::int64_t beyond = last / stride * stride + stride - 1;
    for (; shares(beyond); beyond += stride) last = beyond;
    while (beyond - last > 1) {
      const std::int64_t middle = std::midpoint(last, beyond);
      (shares(middle) ? last : beyond) = middle;
    }
    bins.lasts.push_back(position(last));
  }
  return bins;
}

}  // namespace ndfn::plot
