// A chart laid out as shapes, in pixels from the top left, for SVG and PNG alike.
#pragma once

#include <string>
#include <variant>

#include "plot/chart/colours.hpp"
#include "plot/chart/path.hpp"

namespace ndfn::plot {

// With round ends and joins, so a path of one point is a dot.
struct Strokes {
  std::vector<Path> paths;
  double width;
  Colour colour;
};

struct Patch {
  int left;
  int top;
  int width;
  int height;
  Colour colour;
};

struct Image {
  int left;
  int top;
  Grid<Colour> colours;
};

struct Label {
  enum Anchor : std::uint8_t { start, middle, end };

  std::string text;
  Point at;  // on the baseline
  double size;
  Anchor anchor;
  Colour colour;
  bool upwards = false;
};

struct Figure {
  int width;
  int height;
  std::string title;
  std::vector<std::variant<Strokes, Patch, Image, Label>> shapes{};  // from the back
};

// The bytes of a file.
std::string svg_of(const Figure& figure);
std::string png_of(const Grid<Colour>& image);

Grid<Colour> rasterized(const Figure& figure);

}  // namespace ndfn::plot
