// Round values along a scale, and their labels.
#pragma once

#include <vector>

#include "plot/chart/scale.hpp"
#include "plot/chart/text.hpp"

namespace ndfn::plot {

struct Tick {
  Real value;
  double position;
  std::string label;  // empty for a minor tick
};

using Ticks = std::vector<Tick>;

// What a drawing has for the ticks of one axis, in its own units.
struct Ruler {
  double length;
  double spacing;   // that looks best
  Measure measure;  // of a label along the axis, with a gap
  bool typesets = false;
};

// In rising order, with labels that differ and do not touch. `name` gives labels other than the
// numbers, and as many of those are shown as fit.
Ticks ticks_for(const Scale& scale, const Ruler& ruler,
                const std::function<std::string(Real)>& name = {});

// How many there are, or none if any two touch.
int labels_that_fit(const Ticks& ticks, const Ruler& ruler);

double widest_label(const Ticks& ticks, const Measure& measure);

}  // namespace ndfn::plot
