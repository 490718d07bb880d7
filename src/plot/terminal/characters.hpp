// Lines and shades as rows of characters.
#pragma once

#include "plot/chart/colours.hpp"
#include "plot/reduce/line.hpp"

namespace ndfn::plot {

// Without colours, there are no escape codes.
enum class Palette : std::uint8_t { none, indexed, full };

using Rows = std::vector<std::string>;

// A character has two by four dots. Several lines are told apart by their colours, or else by their
// signs at a few places.
Rows braille_rows(std::span<const Line> lines, int columns, int rows, const ColourMap& colours,
                  Palette palette);

std::string coloured(const std::string& text, Shade shade, const ColourMap& colours,
                     Palette palette);

// With colours a character shows two pixels, one above the other.
inline int pixels_per_row(Palette palette) {
  return palette == Palette::none ? 1 : 2;
}

Rows shaded_rows(const Grid<Shade>& shades, const ColourMap& colours, Palette palette);

}  // namespace ndfn::plot
