#include "plot/terminal/characters.hpp"

#include <fmt/core.h>

#include "base/utf8.hpp"

namespace ndfn::plot {
namespace {

char sign_of(Shade shade) {
  constexpr std::string_view ramp = ".:-=+*#%@";
  constexpr std::string_view apart = " ov^";
  return shade < levels ? ramp[shade * ramp.size() / levels] : apart[shade - levels];
}

// The layer is 38 for the character and 48 for its background.
std::string colour_code(int layer, Shade shade, Palette palette) {
  if (palette == Palette::indexed)
    return fmt::format("\x1b[{};5;{}m", layer, palette_index_of(shade));
  const Colour colour = colour_of(shade);
  return fmt::format("\x1b[{};2;{};{};{}m", layer, colour.red, colour.green, colour.blue);
}

// U+2800 plus a bit for each dot.
std::string braille(int dots) {
  if (dots == 0) return " ";
  std::string text;
  append_character(text, 0x2800 + dots);
  return text;
}

}  // namespace

Rows braille_rows(const Line& line, int columns, int rows) {
  Grid<std::uint8_t> cells{columns, rows};
  const auto dot_at = [&](Point point) {
    return Point{1.0 * part_at(point.x, 2 * columns), 1.0 * part_at(1 - point.y, 4 * rows)};
  };
  for (const Path& path : line.paths) {
    for (std::size_t i = 0; i < path.size(); ++i) {
      const Point a = dot_at(path[i == 0 ? 0 : i - 1]);
      const Point b = dot_at(path[i]);
      const double steps = std::max({std::fabs(b.x - a.x), std::fabs(b.y - a.y), 1.0});
      for (int step = 0; step <= steps; ++step) {
        const int x = std::lround(std::lerp(a.x, b.x, step / steps));
        const int y = std::lround(std::lerp(a.y, b.y, step / steps));
        cells.at(x / 2, y / 4) |= 1 << (y % 4 == 3 ? 6 + x % 2 : 3 * (x % 2) + y % 4);
      }
    }
  }
  Rows text(rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) text[y] += braille(cells.at(x, y));
  }
  return text;
}

Rows shaded_rows(const Grid<Shade>& shades, Palette palette) {
  Rows text;
  for (int y = 0; y < shades.height; y += pixels_per_row(palette)) {
    std::string& row = text.emplace_back();
    if (palette == Palette::none) {
      for (int x = 0; x < shades.width; ++x) row += sign_of(shades.at(x, y));
      continue;
    }
    std::string current;
    for (int x = 0; x < shades.width; ++x) {
      const std::string codes =
          colour_code(38, shades.at(x, y), palette) + colour_code(48, shades.at(x, y + 1), palette);
      if (codes != current) row += current = codes;
      row += "▀";
    }
    row += "\x1b[0m";
  }
  return text;
}

}  // namespace ndfn::plot
