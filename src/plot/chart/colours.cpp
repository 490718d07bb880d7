// The map is a spiral in Ottosson's Oklab space, from indigo through teal to yellow. Lightness and
// hue change at constant rates, and the chroma dips where sRGB has least room.
#include "plot/chart/colours.hpp"

#include <numbers>

namespace ndfn::plot {
namespace {

constexpr std::array<Colour, apart_kinds> apart_colours{
    {{208, 208, 208}, {128, 128, 128}, {255, 135, 215}, {215, 0, 0}}};

std::uint8_t srgb_byte(double light) {
  const double encoded =
      light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
  return static_cast<std::uint8_t>(std::lround(255 * std::clamp(encoded, 0.0, 1.0)));
}

Colour map_colour(double t) {
  const double lightness = 0.26 + 0.67 * t;
  const double chroma = 0.092 + 0.22 * (t - 0.36) * (t - 0.36);
  const double hue = (305 - 202 * t) * std::numbers::pi / 180;
  const double a = chroma * std::cos(hue);
  const double b = chroma * std::sin(hue);
  // The responses of the long, medium and short cones, by the definition of Oklab.
  const double l = std::pow(lightness + 0.396338 * a + 0.215804 * b, 3);
  const double m = std::pow(lightness - 0.105561 * a - 0.063854 * b, 3);
  const double s = std::pow(lightness - 0.089484 * a - 1.291486 * b, 3);
  return {srgb_byte(4.076742 * l - 3.307712 * m + 0.230970 * s),
          srgb_byte(-1.268438 * l + 2.609757 * m - 0.341319 * s),
          srgb_byte(-0.004196 * l - 0.703419 * m + 1.707615 * s)};
}

}  // namespace

Grid<Shade> colour_bar(int width, int height) {
  Grid<Shade> bar{width, height};
  for (int y = 0; y < height; ++y)
    std::fill_n(&bar.at(0, y), width, part_at(1 - (y + 0.5) / height, levels));
  return bar;
}

Colour colour_of(Shade shade) {
  static const auto map = [] {
    std::array<Colour, levels> colours{};
    for (int level = 0; level < levels; ++level)
      colours[level] = map_colour(level / (levels - 1.0));
    return colours;
  }();
  return shade < levels ? map[shade] : apart_colours.at(shade - levels);
}

int palette_index_of(Shade shade) {
  // The palette is so coarse that its nearest colours would swing in hue. These only get lighter.
  constexpr std::array steps{17, 18, 19, 24, 30, 36, 78, 149, 191, 227};
  constexpr std::array apart{252, 244, 212, 160};
  return shade < levels ? steps[shade * steps.size() / levels] : apart.at(shade - levels);
}

}  // namespace ndfn::plot
