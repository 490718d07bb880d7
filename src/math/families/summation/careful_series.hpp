// Hypergeometric series in as many limbs as their cancellation takes.
#pragma once

#include <vector>

#include "math/families/summation/careful_terms.hpp"

namespace ndfn::math::summation {

// The terms start at 1, and have the ratios (z / divisor) (above + n)... / (below + n)... Every
// number is exact, and there are at most two on each side. A series with more above than below is
// asymptotic: it must come to a negligible term, with no greater one before the parameters have all
// turned positive.
struct PowerSeries {
  std::vector<Ball> above;
  std::vector<Ball> below;
  Ball z;
  Ball divisor = 1;
  bool ends_at_first_dip = false;  // for one whose error is known to be under its next term
};

// The work of one attempt. It is infinite where there would be no result.
double work_for(const PowerSeries& series, const Effort& effort);

Found sum_of(const PowerSeries& series, const Effort& effort);

// Kummer's M(a, b, x) by the series in 1 / x, if the other solution is negligible (DLMF 13.7.1).
Found kummer_far_out(const Ball& a, const Ball& b, const Ball& x, const Effort& effort);

}  // namespace ndfn::math::summation
