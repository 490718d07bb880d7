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
std::string colour_code(int layer, Shade shade, const ColourMap& colours, Palette palette) {
  if (palette == Palette::indexed)
    return fmt::format("\x1b[{};5;{}m", layer, colours.index_of(shade));
  const Colour colour = colours.colour_of(shade);
  return fmt::format("\x1b[{};2;{};{};{}m", layer, colour.red, colour.green, colour.blue);
}

// U+2800 plus a bit for each dot.
std::string braille(int dots) {
  if (dots == 0) return " ";
  std::string text;
  append_character(text, 0x2800 + dots);
  return text;
}

struct Character {
  std::uint8_t dots = 0;
  const Line* line = nullptr;  // the last that has one of them
  bool is_shared = false;
  char sign = 0;
};

void trace(const Line& line, Grid<Character>& cells) {
  const auto join = [&](Point from, Point to) {
    const auto dot_at = [&](Point point) {
      return Point{1.0 * part_at(point.x, 2 * cells.width),
                   1.0 * part_at(1 - point.y, 4 * cells.height)};
    };
    const Point a = dot_at(from);
    const Point b = dot_at(to);
    const double steps = std::max({std::fabs(b.x - a.x), std::fabs(b.y - a.y), 1.0});
    for (int step = 0; step <= steps; ++step) {
      const int x = std::lround(std::lerp(a.x, b.x, step / steps));
      const int y = std::lround(std::lerp(a.y, b.y, step / steps));
      Character& cell = cells.at(x / 2, y / 4);
      cell.dots |= 1 << (y % 4 == 3 ? 6 + x % 2 : 3 * (x % 2) + y % 4);
      cell.is_shared = cell.is_shared || (cell.line != nullptr && cell.line != &line);
      cell.line = &line;
    }
  };
  for (const Path& path : line.paths) {
    for (std::size_t i = 0; i < path.size(); ++i) join(path[i == 0 ? 0 : i - 1], path[i]);
  }
  for (const Point dot : line.dots) join(dot, dot);
}

// On three of the characters that the line has to itself.
void put_signs(const Line& line, Grid<Character>& cells) {
  std::vector<Character*> own;
  for (int x = 0; x < cells.width; ++x) {
    for (int y = 0; y < cells.height; ++y) {
      if (Character& cell = cells.at(x, y); cell.line == &line && !cell.is_shared)
        own.push_back(&cell);
    }
  }
  for (std::size_t sixths = 1; !own.empty() && sixths < 6; sixths += 2)
    own[own.size() * sixths / 6]->sign = line.sign;
}

}  // namespace

std::string coloured(const std::string& text, Shade shade, const ColourMap& colours,
                     Palette palette) {
  return colour_code(38, shade, colours, palette) + text + "\x1b[0m";
}

Rows braille_rows(std::span<const Line> lines, int columns, int rows, const ColourMap& colours,
                  Palette palette) {
  Grid<Character> cells{columns, rows};
  for (const Line& line : lines) trace(line, cells);
  for (const Line& line : lines) {
    if (palette == Palette::none && line.sign != 0) put_signs(line, cells);
  }
  const bool has_colours = palette != Palette::none && lines.size() > 1;
  Rows text(rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const Character& cell = cells.at(x, y);
      const std::string plain = cell.sign != 0 ? std::string{cell.sign} : braille(cell.dots);
      text[y] += has_colours && cell.line != nullptr
                     ? coloured(plain, cell.line->shade, colours, palette)
                     : plain;
    }
  }
  return text;
}

Rows shaded_rows(const Grid<Shade>& shades, const ColourMap& colours, Palette palette) {
  Rows text;
  for (int y = 0; y < shades.height; y += pixels_per_row(palette)) {
    std::string& row = text.emplace_back();
    if (palette == Palette::none) {
      for (int x = 0; x < shades.width; ++x) row += sign_of(shades.at(x, y));
      continue;
    }
    std::string current;
    for (int x = 0; x < shades.width; ++x) {
      const std::string codes = colour_code(38, shades.at(x, y), colours, palette) +
                                colour_code(48, shades.at(x, y + 1), colours, palette);
      if (codes != current) row += current = codes;
      row += "▀";
    }
    row += "\x1b[0m";
  }
  return text;
}

}  // namespace ndfn::plot
