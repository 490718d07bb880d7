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
  std::optional<std::string> x_label{}, y_label{};
  bool log = false;
  bool log_x = false;
  std::optional<std::array<double, 2>> range{};  // rising, and positive for a log scale
  std::optional<double> centre{};                // the same, and within the range
  bool are_angles = false;
  bool by_rows = false;  // whether a matrix is drawn as lines
  std::optional<job::Operand> x{};
};

// Explains a shade that the scale does not. Without a shade it is a remark.
struct Key {
  std::optional<Shade> shade;
  std::string text;
  char sign = 0;  // of a line
};

struct Chart {
  std::string title;
  std::string quantity;  // the units of the values, and whether their scale is logarithmic
  Axis across;
  Scale values{};
  ColourMap colours{};
  std::vector<Key> keys{};
  std::vector<Line> lines{};
  std::optional<HeatMap> map{};  // in place of the lines

  // The largest frame within `room`, which has a map's own proportions if those mean something.
  [[nodiscard]] Size frame_within(Size room) const;
};

// Reads the operands. A line gets at most that many columns.
Chart chart_of(const job::Inspection& inspection, std::span<const job::Operand> operands,
               const Request& request, int columns);

}  // namespace ndfn::plot
