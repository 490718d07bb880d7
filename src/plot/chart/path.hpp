// Points joined by straight lines.
#pragma once

#include <vector>

namespace ndfn::plot {

struct Point {
  double x;
  double y;

  bool operator==(const Point&) const = default;
};

using Path = std::vector<Point>;

}  // namespace ndfn::plot
