#pragma once

#include <cstddef>
#include <vector>

#include "math/precise/long_double.hpp"

namespace ndfn::math {

// Turns `c` from values at the nodes into coefficients, by way of Newton's divided differences.
inline void interpolate(const std::vector<LongDouble>& nodes, std::vector<LongDouble>& c) {
  for (std::size_t k = 1; k < c.size(); ++k) {
    for (std::size_t i = c.size() - 1; i >= k; --i)
      c[i] = (c[i] - c[i - 1]) / (nodes[i] - nodes[i - k]);
  }
  for (std::size_t k = c.size() - 1; k-- > 0;) {
    for (std::size_t i = k; i + 1 < c.size(); ++i) c[i] -= nodes[k] * c[i + 1];
  }
}

}  // namespace ndfn::math
