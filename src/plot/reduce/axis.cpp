#include "plot/reduce/axis.hpp"

#include <fmt/core.h>

#include <numeric>

#include "ndfn/error.hpp"
#include "plot/chart/date_ticks.hpp"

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

Axis::Axis(const job::Operand& operand, std::size_t number, Role role, bool is_log,
           const job::Log& log)
    : number_(number),
      role_(role),
      is_log_(is_log),
      length_(operand.source->shape()[number]),
      owner_(operand.label()) {
  const io::Dimension dimension =
      operand.names_axis(number) ? operand.grid.dimensions[number] : io::Dimension{};
  name_ = dimension.name;
  if (dimension.labels) {
    names_ = {dimension.labels, &dimension.labels->texts};
    name_numbers_ = Coordinates({.name = "", .values = dimension.values});
  } else if (dimension.values) {
    coordinates_ = Coordinates(dimension);
    is_ordered_ = with_context(owner_, [&] { return is_monotonic(); });
    if (is_ordered_ || role == Role::line_or_dots) {
      attributes_ = dimension.attributes;
    } else {
      coordinates_ = {};
      is_ordered_ = true;
      log.warn("the coordinates of " + name_ +
               " have missing elements or are out of order, so the axis shows indices");
    }
  }
  if (is_log && is_ordered_) with_context(owner_, [&] { keep_positive(); });
  // Rows without coordinates lie as they are printed.
  is_reversed_ = role == Role::rows && coordinates_.are_indices();
  scale_ = scale_over(extremes());
}

void Axis::unite(std::span<Axis> axes) {
  const Axis& first = axes[0];
  if (!first.is_ordered_) return;  // so they all have the same coordinates
  std::array<Real, 2> ends{HUGE_VALL, -HUGE_VALL};
  bool are_whole = true;
  for (Axis& axis : axes) {
    const auto conversion = io::conversion_between(first.attributes_, axis.attributes_);
    const auto names_match = [&] {
      bool match = axis.length_ == first.length_;
      for (std::int64_t i = 0; match && i < axis.length_; ++i) {
        match = axis.names_->at(static_cast<std::size_t>(axis.name_numbers_[i])) ==
                first.names_->at(static_cast<std::size_t>(first.name_numbers_[i]));
      }
      return match;
    };
    if (axis.coordinates_.are_indices() != first.coordinates_.are_indices() ||
        !std::holds_alternative<io::Conversion>(conversion) || !axis.names_ != !first.names_ ||
        (axis.names_ && !names_match())) {
      throw Error(fmt::format("{} lies along {}, and {} along another {}", first.owner_,
                              first.label(), axis.owner_, axis.label()));
    }
    axis.conversion_ = std::get<io::Conversion>(conversion);
    const auto [low, high] = axis.extremes();
    ends = {std::min(ends[0], low), std::max(ends[1], high)};
    are_whole = are_whole && axis.coordinates_.are_whole();
  }
  Scale scale = first.scale_over(ends);
  scale.whole = are_whole;
  for (Axis& axis : axes) axis.scale_ = scale;
}

std::string Axis::units() const {
  return io::text_attribute(attributes_, "units").value_or("");
}

std::optional<io::TimeAxis> Axis::dates() const {
  const std::optional<io::TimeAxis> times = io::time_axis_of(attributes_);
  return times && suits_dates(scale_, *times) ? times : std::nullopt;
}

std::string Axis::label() const {
  if (given_label_) return printable(*given_label_);
  if (name_.empty())
    return role_ == Role::rows ? "row" : role_ == Role::columns ? "column" : "index";
  std::string note = coordinates_.are_indices() && !names_ ? "index" : units();
  if (const auto times = dates()) {
    note = io::count_the_same_days(times->calendar(), "standard") ? ""
                                                                  : times->calendar() + " calendar";
  }
  return printable(note.empty() ? name_ : name_ + " (" + note + ")");
}

bool Axis::is_monotonic() const {
  const Real first = coordinate(0);
  const Real last = coordinate(length_ - 1);
  if (!std::isfinite(last - first) || (first == last && length_ > 1)) return false;
  Real previous = first;
  for (std::int64_t index = 0; index < length_; ++index) {
    const Real value = coordinate(index);
    if (!(first < last ? value >= previous : value <= previous)) return false;
    previous = value;
  }
  return true;
}

void Axis::keep_positive() {
  if (names_) throw Error("its coordinates are text, which has no logarithm");
  for (; length_ > 0 && coordinate(0) <= 0; --length_) ++first_;
  while (length_ > 0 && coordinate(length_ - 1) <= 0) --length_;
  if (length_ < (role_ == Role::columns ? 2 : 1))
    throw Error("too few of its coordinates are positive for a logarithmic axis");
}

std::array<Real, 2> Axis::extremes() const {
  std::array<Real, 2> ends{HUGE_VALL, -HUGE_VALL};
  const std::int64_t step = is_ordered_ ? std::max<std::int64_t>(length_ - 1, 1) : 1;
  for (std::int64_t index = 0; index < length_; index += step) {
    Real value = coordinate(index);
    if (!has_place(value, is_log_)) continue;
    if (role_ == Role::columns ||
        role_ == Role::rows) {  // a cell reaches halfway to its neighbours
      const Real inner = coordinate(index == 0 ? 1 : index - 1);
      value = is_log_ ? value * std::sqrt(value / inner) : value + (value - inner) / 2;
    }
    ends = {std::min(ends[0], value), std::max(ends[1], value)};
  }
  return ends[0] <= ends[1] ? ends : std::array<Real, 2>{1, 1};
}

Scale Axis::scale_over(std::array<Real, 2> ends) const {
  const Scale scale = Scale::spanning(ends[0], ends[1], is_log_, coordinates_.are_whole());
  return role_ == Role::columns || role_ == Role::rows ? scale : scale.padded(0.015);
}

bool Axis::is_measured_like(const Axis& other) const {
  const auto unit = [](const std::string& units) {
    return units.starts_with("degree") || units.starts_with("°") ? "°" : units;
  };
  return !names_ && !other.names_ && !is_log_ && unit(units()) == unit(other.units()) &&
         coordinates_.are_indices() == other.coordinates_.are_indices();
}

void Axis::set_direction(bool is_forwards) {
  if (!has_units() && is_forwards != this->is_forwards()) is_reversed_ = !is_reversed_;
}

double Axis::position(std::int64_t index) const {
  const Real along = scale_.position(coordinate(index));
  return static_cast<double>(is_reversed_ ? 1 - along : along);
}

Ticks Axis::ticks(const Ruler& ruler) const {
  constexpr int longest_name = 16;
  const auto name = [&](Real index) -> std::string {
    if (index < 0 || index >= length_) return "";
    const auto which = static_cast<std::size_t>(name_numbers_[static_cast<std::int64_t>(index)]);
    return shortened(printable(names_->at(which)), longest_name, columns_of);
  };
  const std::optional<io::TimeAxis> times = dates();
  Ticks ticks = names_  ? ticks_for(scale_, ruler, name)
                : times ? date_ticks(scale_, ruler, *times)
                        : ticks_for(scale_, ruler);
  if (is_reversed_) {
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
