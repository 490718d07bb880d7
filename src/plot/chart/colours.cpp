// The maps are paths in Ottosson's Oklab space. The usual one is a spiral from indigo through teal
// to yellow, whose lightness and hue change at constant rates, and whose chroma dips where sRGB has
// least room. The diverging one runs from blue through white to brown, which leaves red for
// infinity.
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

Colour oklab_colour(double lightness, double chroma, double degrees) {
  const double hue = degrees * std::numbers::pi / 180;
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

// From 0 to 1.
Colour rising_colour(double t) {
  return oklab_colour(0.26 + 0.67 * t, 0.092 + 0.22 * (t - 0.36) * (t - 0.36), 305 - 202 * t);
}

// From -1 to 1. Equal distances from the centre are equally dark.
Colour diverging_colour(double t) {
  const double away = std::fabs(t);
  return oklab_colour(0.985 - 0.605 * away, 0.135 * std::sin(2.2 * away),
                      t < 0 ? 235 + 28 * away : 80 - 32 * away);
}

}  // namespace

Grid<Shade> colour_bar(int width, int height) {
  Grid<Shade> bar{width, height};
  for (int y = 0; y < height; ++y)
    std::fill_n(&bar.at(0, y), width, part_at(1 - (y + 0.5) / height, levels));
  return bar;
}

// A terminal's palette is so coarse that its nearest colours would swing in hue, so its steps are
// chosen by lightness.
ColourMap::ColourMap(std::optional<double> centre) {
  constexpr std::array rising_steps{17, 18, 19, 24, 30, 36, 78, 149, 191, 227};
  constexpr std::array diverging_steps{18, 25, 32, 74, 153, 231, 223, 179, 172, 130, 94};
  for (int level = 0; level < levels; ++level) {
    const double t = level / (levels - 1.0);
    const double away = centre ? (t - *centre) / std::max(*centre, 1 - *centre) : 0;
    colours_.push_back(centre ? diverging_colour(away) : rising_colour(t));
    indices_.push_back(centre ? diverging_steps[part_at((away + 1) / 2, diverging_steps.size())]
                              : rising_steps[level * rising_steps.size() / levels]);
  }
  colours_.insert(colours_.end(), apart_colours.begin(), apart_colours.end());
  indices_.insert(indices_.end(), {252, 244, 212, 160});
  // Neighbours differ in lightness too, for those who cannot tell their hues apart.
  constexpr std::array<std::array<double, 3>, line_shades> lines{{{0.50, 0.15, 255},
                                                                  {0.72, 0.16, 58},
                                                                  {0.58, 0.12, 160},
                                                                  {0.48, 0.17, 345},
                                                                  {0.75, 0.11, 215},
                                                                  {0.42, 0.08, 65},
                                                                  {0.66, 0.15, 300},
                                                                  {0.76, 0.15, 115}}};
  for (const auto& [lightness, chroma, hue] : lines)
    colours_.push_back(oklab_colour(lightness, chroma, hue));
  indices_.insert(indices_.end(), {33, 208, 35, 162, 80, 94, 141, 142});
}

}  // namespace ndfn::plot
