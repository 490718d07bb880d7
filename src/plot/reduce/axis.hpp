// An axis of the array: where its elements lie, and which of them share a pixel.
#pragma once

#include "io/cf/units.hpp"
#include "job/operands/operand.hpp"
#include "plot/chart/ticks.hpp"
#include "plot/reduce/coordinates.hpp"

namespace ndfn::plot {

// Runs of elements that fall on one pixel each, in the array's order.
struct Bins {
  std::vector<std::int64_t> starts;  // and then the axis's length
  std::vector<double> firsts;        // the position of each one's first element
  std::vector<double> lasts;

  [[nodiscard]] std::size_t size() const { return firsts.size(); }

  // For each pixel, the bin on it, or else that of the nearest element.
  [[nodiscard]] std::vector<std::size_t> of_pixels(int pixels) const;

  // Calls action(bin, start, count) for each bin's share of these elements.
  template <class Action>
  void split(std::int64_t start, std::int64_t count, Action action) const {
    const std::int64_t end = start + count;
    for (std::size_t bin = holding(start); start < end; start = starts[++bin])
      action(bin, start, std::min(end, starts[bin + 1]) - start);
  }

  [[nodiscard]] std::size_t holding(std::int64_t index) const {
    return std::upper_bound(starts.begin(), starts.end(), index) - starts.begin() - 1;
  }
};

class Axis {
 public:
  // Only dots may have coordinates that are missing or turn back. In the other roles, those give
  // way to indices, with a warning.
  enum class Role { along_line, line_or_dots, columns, rows };

  // On a logarithmic scale it leaves out the elements whose coordinates are not positive.
  Axis(const job::Operand& operand, std::size_t number, Role role, bool is_log,
       const job::Log& log);

  // Gives all of them the first one's units, and a scale that holds them all. Throws if they are of
  // different kinds.
  static void unite(std::span<Axis> axes);

  [[nodiscard]] std::size_t number() const { return number_; }
  // The elements that it has, which its bins count from 0.
  [[nodiscard]] Slice shown() const { return {first_, first_ + length_}; }
  [[nodiscard]] std::int64_t length() const { return length_; }
  [[nodiscard]] bool is_ordered() const { return is_ordered_; }
  [[nodiscard]] const Scale& scale() const { return scale_; }
  [[nodiscard]] Real span() const { return scale_.high - scale_.low; }
  // Whether equal spans along the two are equal distances.
  [[nodiscard]] bool is_measured_like(const Axis& other) const;

  [[nodiscard]] std::string label() const;
  void set_label(std::string label) { given_label_ = std::move(label); }
  // Whether later elements are to lie to the right or higher up. An axis with units keeps its own
  // way.
  void set_direction(bool is_forwards);
  [[nodiscard]] bool is_forwards() const { return position(0) <= position(length_ - 1); }
  [[nodiscard]] bool has_units() const { return !units().empty(); }

  // Positions run from 0 at the left or bottom to 1.
  [[nodiscard]] Ticks ticks(const Ruler& ruler) const;
  // If it is ordered.
  [[nodiscard]] Bins bins(int pixels) const;

 private:
  [[nodiscard]] Real coordinate(std::int64_t index) const {
    return coordinates_[first_ + index] * conversion_.scale + conversion_.shift;
  }
  [[nodiscard]] std::string units() const;
  [[nodiscard]] std::optional<io::TimeAxis> dates() const;
  [[nodiscard]] bool is_monotonic() const;
  void keep_positive();
  [[nodiscard]] std::array<Real, 2> extremes() const;
  [[nodiscard]] Scale scale_over(std::array<Real, 2> ends) const;
  [[nodiscard]] double position(std::int64_t index) const;

  std::size_t number_;
  Role role_;
  bool is_log_;
  std::int64_t first_ = 0;
  std::int64_t length_;
  std::string owner_;  // the operand's label
  std::string name_;
  std::optional<std::string> given_label_;
  std::vector<io::Attribute> attributes_;  // of the coordinates
  Coordinates coordinates_;
  io::Conversion conversion_;
  bool is_ordered_ = true;
  std::shared_ptr<const std::vector<std::string>> names_;  // text coordinates,
  Coordinates name_numbers_;                               // and which one each element has
  Scale scale_;
  bool is_reversed_ = false;
};

}  // namespace ndfn::plot
