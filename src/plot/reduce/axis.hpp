// An axis of the array: where its elements lie, and which of them share a pixel.
#pragma once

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
  enum class Role { along_line, columns, rows };

  // Coordinates that are missing or turn back give way to indices, with a warning.
  Axis(const job::Operand& operand, std::size_t number, Role role, const job::Log& log);

  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] Real span() const { return scale_.high - scale_.low; }
  // Whether equal spans along the two are equal distances.
  [[nodiscard]] bool is_measured_like(const Axis& other) const;

  // Positions run from 0 at the left or bottom to 1.
  [[nodiscard]] Ticks ticks(const Ruler& ruler) const;
  [[nodiscard]] Bins bins(int pixels) const;

 private:
  [[nodiscard]] bool is_monotonic() const;
  [[nodiscard]] Scale scale_for(Role role) const;
  [[nodiscard]] double position(std::int64_t index) const;

  std::size_t number_;
  std::int64_t length_;
  std::string label_;
  std::string units_;
  Coordinates coordinates_;
  std::shared_ptr<const std::vector<std::string>> names_;  // text coordinates,
  Coordinates name_numbers_;                               // and which one each element has
  Scale scale_;
  bool downwards_ = false;
};

}  // namespace ndfn::plot
