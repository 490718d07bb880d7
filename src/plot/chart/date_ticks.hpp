// Round dates and times along a scale.
#pragma once

#include "io/cf/calendar.hpp"
#include "plot/chart/ticks.hpp"

namespace ndfn::plot {

// Whether the scale is linear, and long enough for whole seconds to mark it.
bool suits_dates(const Scale& scale, const io::TimeAxis& times);

// As ticks_for() gives them, for a scale that suits dates.
Ticks date_ticks(const Scale& scale, const Ruler& ruler, const io::TimeAxis& times);

}  // namespace ndfn::plot
