// Reduces an array with one long axis to a line, in one pass.
#pragma once

#include "job/inspect.hpp"
#include "plot/chart/colours.hpp"
#include "plot/chart/path.hpp"
#include "plot/reduce/axis.hpp"
#include "plot/reduce/tally.hpp"

namespace ndfn::plot {

// What a line needs of the elements in one bin, so that no spike or gap is lost.
struct Column {
  Tally tally;
  Real first = NAN;  // NaN if that element is set apart
  Real last = NAN;
};

std::vector<Column> reduce_to_columns(const job::Inspection& inspection,
                                      const job::Operand& operand, std::size_t axis,
                                      const Bins& bins, bool log);

// In positions, which run from 0 at the left and the bottom to 1.
struct Line {
  std::vector<Path> paths;
  std::vector<Point> dots;  // the elements of a short array, and those between two gaps
  std::array<std::vector<double>, apart_kinds> marks;  // where along it elements are set apart
  Shade shade = 0;
  char sign = 0;  // by which the key knows it where there are no colours
};

Line line_through(const std::vector<Column>& columns, const Bins& bins, const Scale& scale);

}  // namespace ndfn::plot
