// The derivatives of L = log I_v(x) or log K_v(x) at a large s = hypot(v, x), without the terms
// that would cancel in the differential equation.
//
// y = x L' solves the Riccati equation x y' + y^2 = s^2 (from DLMF 10.25.1). With S = s for I and
// S = -s for K, and q = x^2 / s^2, it has the expansion y = S + Y, and
//
//   L'      = (S + Y) / x                  Y = the sum of y_k(q) / S^k
//   L''     = (Z - v^2 / S) / x^2          Z = x Y' - Y
//   dL'/dv  = (v / S) (1 + W / S) / x      W = (s^2 / v) dY/dv
#pragma once

#include <vector>

#include "math/precise/long_double.hpp"

namespace ndfn::math::modified_bessel::second {

// From this s on, what the sums leave out is under 1e-12 of their first terms.
inline constexpr double expansion_radius = 24;

// For each power of 1 / S, a polynomial in q with its constant term first.
using DoubleSeries = std::vector<std::vector<LongDouble>>;

struct LogExpansion {
  DoubleSeries y;
  DoubleSeries z;
  DoubleSeries w;
};

const LogExpansion& log_expansion();

}  // namespace ndfn::math::modified_bessel::second
