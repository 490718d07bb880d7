// What a plot shows, before it is laid out for a terminal or a picture.
#pragma once

#include "plot/reduce/heat_map.hpp"
#include "plot/reduce/line.hpp"

namespace ndfn::plot {

// In pixels, or in characters.
struct Size {
  int width;
  int height;
};

struct Request {
  std::string title{};
  bool log = false;
  std::optional<std::array<double, 2>> range{};  // rising, and positive for a log scale
  bool are_angles = false;
};

// Explains a shade that the scale does not.
struct Key {
  Shade shade;
  std::string text;
};

struct Chart {
  std::string title;
  std::string quantity;  // the units of the values, and whether their scale is logarithmic
  Axis across;
  Scale values{};
  std::vector<Key> keys{};
  Line line{};
  std::optional<HeatMap> map{};  // in place of the line

  // The largest frame within `room`, which has a map's own proportions if those mean something.
  [[nodiscard]] Size frame_within(Size room) const;
};

// Reads the operand. A line gets at most that many columns. Throws unless, without its axes of
// length 1, the array has one or two.
Chart chart_of(const job::Inspection& inspection, job::Operand operand, const Request& request,
               int columns);

}  // namespace ndfn::plot
