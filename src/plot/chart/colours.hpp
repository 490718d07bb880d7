// The colour maps, and the colours of lines and of what is set apart.
#pragma once

#include <optional>
#include <vector>

#include "plot/reduce/tally.hpp"

namespace ndfn::plot {

struct Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
};

// A level of the colour map. After those come the kinds of element that are set apart, and then the
// colours that tell lines apart.
using Shade = std::uint16_t;
inline constexpr int levels = 256;
inline constexpr Shade first_line_shade = levels + apart_kinds;
inline constexpr std::size_t line_shades = 8;

inline Shade shade_of(Apart kind) {
  return levels + kind;
}

// Row by row from the top.
template <class Pixel>
struct Grid {
  int width;
  int height;
  std::vector<Pixel> pixels = std::vector<Pixel>(static_cast<std::size_t>(width) * height);

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  [[nodiscard]] const Pixel& at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * width + x];
  }
};

// The colour map, with its highest level at the top.
Grid<Shade> colour_bar(int width, int height);

class ColourMap {
 public:
  // With a centre, which is a position from 0 to 1, it diverges from there.
  explicit ColourMap(std::optional<double> centre = std::nullopt);

  [[nodiscard]] Colour colour_of(Shade shade) const { return colours_.at(shade); }
  // Among a terminal's 256 colours.
  [[nodiscard]] int index_of(Shade shade) const { return indices_.at(shade); }

 private:
  std::vector<Colour> colours_;
  std::vector<int> indices_;
};

}  // namespace ndfn::plot
