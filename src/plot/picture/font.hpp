// A font of strokes, so that pictures need none installed. Its unit of length is the em.
#pragma once

#include <string_view>

#include "plot/chart/path.hpp"

namespace ndfn::plot {

inline constexpr double font_stroke = 0.082;
inline constexpr double capital_height = 0.7;

struct Lettering {
  std::vector<Path> paths;  // from the left end of the baseline, with y upwards
  double width = 0;
};

// A character that the font lacks is a box.
Lettering lettering_of(std::string_view text);

}  // namespace ndfn::plot
