// A chart laid out for a terminal.
#pragma once

#include "plot/chart/chart.hpp"
#include "plot/terminal/characters.hpp"

namespace ndfn::plot {

// Whole lines, within `size` if the labels leave room for that.
std::string screen_text(const Chart& chart, Size size, Palette palette);

}  // namespace ndfn::plot
