// Places a chart's frame, axes, colour bar and keys in a picture.
#pragma once

#include "plot/chart/chart.hpp"
#include "plot/picture/figure.hpp"

namespace ndfn::plot {

// With `trims`, the picture loses the room that a map's proportions leave empty.
Figure figure_of(const Chart& chart, Size size, bool trims);

}  // namespace ndfn::plot
