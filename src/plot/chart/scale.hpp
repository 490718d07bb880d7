// From values to positions along an axis or a colour bar.
#pragma once

#include <algorithm>
#include <cmath>

namespace ndfn::plot {

// It holds every 64-bit integer, and the difference or quotient of any two doubles.
using Real = long double;

struct Scale {
  Real low = 0;
  Real high = 1;  // above `low`
  bool log = false;
  bool whole = false;  // whether ticks between integers would mean nothing

  // Widened if the two are equal.
  static Scale spanning(Real low, Real high, bool log, bool whole) {
    if (low == high && log) return {low / 10, high * 10, log, whole};
    // Over so short a range a logarithm is straight, and would only lose digits.
    if (low < high) return {low, high, log && high / low > 1 + 1e-6L, whole};
    const Real margin = std::max<Real>(std::fabs(low) / 10, whole || low == 0 ? 1 : 0);
    return {low - margin, high + margin, false, whole};
  }

  // 0 at `low` and 1 at `high`.
  [[nodiscard]] Real position(Real value) const {
    return log ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
  }

  [[nodiscard]] Real value_at(Real position) const {
    return log ? low * std::pow(high / low, position) : low + position * (high - low);
  }

  [[nodiscard]] Scale padded(Real share) const {
    return {value_at(-share), value_at(1 + share), log, whole};
  }
};

// Which of `count` equal parts holds a position.
inline int part_at(Real position, int count) {
  return static_cast<int>(std::clamp<Real>(position * count, 0, count - 1));
}

}  // namespace ndfn::plot
