// Reduces an array with two long axes to pixels. A first pass finds its range, so that the second
// can add integers, whose sums do not depend on the order of the tiles.
#pragma once

#include "job/inspect.hpp"
#include "plot/chart/colours.hpp"
#include "plot/reduce/axis.hpp"

namespace ndfn::plot {

Tally tally_all(const job::Inspection& inspection, const job::Operand& operand, bool log);

struct HeatMap {
  job::Inspection inspection;
  job::Operand operand;  // which can be read again
  Axis rows;
  bool log;
  bool are_angles;  // of which a pixel has the mean direction

  // A pixel has the mean position of its elements on the scale. It is set apart if one of them is
  // infinite, or if none has a place.
  [[nodiscard]] Grid<Shade> reduce(const Axis& columns, const Scale& scale, int width,
                                   int height) const;
};

}  // namespace ndfn::plot
