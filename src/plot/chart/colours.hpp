// The colour map, and the colours of what is set apart from it.
#pragma once

#include <vector>

#include "plot/reduce/tally.hpp"

namespace ndfn::plot {

struct Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
};

// A level of the colour map, or after those, a kind of element that is set apart.
using Shade = std::uint16_t;
inline constexpr int levels = 256;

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

Colour colour_of(Shade shade);

// Among a terminal's 256 colours.
int palette_index_of(Shade shade);

}  // namespace ndfn::plot
