#pragma once

#include <algorithm>

#include "math/core/long_lane.hpp"
#include "math/families/elliptic/kernel_agm.hpp"
#include "math/families/summation/careful_edges.hpp"

namespace ndfn::math::elliptic {

template <OfMean Wanted>
double careful_agm(double a, double b) {
  if (const auto edge = summation::edge_of<MeanKernel<Wanted>>(a, b)) return *edge;
  if (b == 0 && Wanted != OfMean::in_both) return 0;
  // The derivatives have no limit there.
  if (a == b && (a == 0 || std::isinf(a))) return not_a_number;
  // These give the limits at 0 and infinity.
  const auto size = [](LongDouble x) { return std::clamp(std::fabs(x), 0x1p-8000L, 0x1p8000L); };
  const LongLane found = mean_of_means<Wanted, LongLane>(size(a), size(b), {true});
  return static_cast<double>(Wanted != OfMean::in_a && a + b < 0 ? -found.value : found.value);
}

}  // namespace ndfn::math::elliptic
