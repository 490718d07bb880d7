#include "plot/picture/font.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "job/syntax/names.hpp"
#include "plot/chart/text.hpp"
#include "plot/picture/glyphs.hpp"

namespace ndfn::plot {
namespace {

// In the units of the glyphs.
constexpr double em_units = 20;
constexpr double bearing = 1.8;  // on either side
constexpr double digit_width = 8.4;
constexpr double space_width = 2.6;

void add_arc(Path& path, const std::array<double, 6>& arc) {
  const auto [x, y, width, height, from, to] = arc;
  const int steps = static_cast<int>(std::fabs(to - from) / 12) + 1;
  for (int step = 0; step <= steps; ++step) {
    const double angle = std::lerp(from, to, 1.0 * step / steps) * std::numbers::pi / 180;
    path.push_back({x + width * std::cos(angle), y + height * std::sin(angle)});
  }
}

Path parse_stroke(std::string_view stroke) {
  Path path;
  for (const std::string_view word : job::split(stroke, ' ')) {
    const bool is_arc = word.starts_with('@');
    std::array<double, 6> numbers{};
    double* next = numbers.data();
    for (const std::string_view number : job::split(word.substr(is_arc ? 1 : 0), ','))
      std::from_chars(number.data(), number.data() + number.size(), *next++);
    is_arc ? add_arc(path, numbers) : path.push_back({numbers[0], numbers[1]});
  }
  if (path.size() == 1) add_arc(path, {path[0].x, path[0].y, 0.35, 0.35, 0, 360});
  return path;
}

Lettering letter_for(char32_t character) {
  if (character == ' ') return {{}, space_width};
  if (character == U'μ') character = U'µ';  // the Greek letter, and the prefix
  const Glyph* glyph = std::ranges::find(glyphs, character, &Glyph::character);
  Lettering letter{{}, character >= '0' && character <= '9' ? digit_width : 0};
  for (const std::string_view stroke :
       job::split(glyph == std::end(glyphs) ? unknown_glyph : glyph->strokes, ';')) {
    for (const Point point : letter.paths.emplace_back(parse_stroke(stroke)))
      letter.width = std::max(letter.width, point.x);
  }
  return letter;
}

}  // namespace

Lettering lettering_of(std::string_view text) {
  constexpr std::u32string_view small = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉₊₋";
  constexpr std::u32string_view full = U"0123456789+−";
  Lettering lettering;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const std::size_t found = small.find(character);
    const bool is_small = found != std::u32string_view::npos;
    const double size = (is_small ? 0.68 : 1) / em_units;
    const double rise = !is_small ? 0 : found < full.size() ? 0.36 : -0.16;
    Lettering letter = letter_for(is_small ? full[found % full.size()] : character);
    for (Path& path : letter.paths) {
      for (Point& point : path)
        point = {lettering.width + (bearing + point.x) * size, rise + point.y * size};
      lettering.paths.push_back(std::move(path));
    }
    lettering.width += (letter.width + 2 * bearing) * size;
  }
  return lettering;
}

}  // namespace ndfn::plot
