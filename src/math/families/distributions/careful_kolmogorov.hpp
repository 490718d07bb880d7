// Kolmogorov's distribution in long double. With q = exp(-2 y^2) and w = pi^2 / (8 y^2), its upper
// tail is 2 (q - q^4 + q^9 - ...), and its lower sqrt(2 pi) / y (e^-w + e^-9w + e^-25w + ...).
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::distributions {

// Beside the median, where each tail is the smaller.
inline constexpr double kolmogorov_seam = 0.83;

LongDouble kolmogorov_l(LongDouble y);
LongDouble kolmogi_l(LongDouble p);

// The y at which the lower tail is e^-depth, for a depth over 1/2.
LongDouble kolmogorov_lower_root(LongDouble depth);

// q / (p / 2) at the root, for |p| <= 0.6.
LongDouble kolmogorov_upper_excess(LongDouble p);

}  // namespace ndfn::math::distributions
