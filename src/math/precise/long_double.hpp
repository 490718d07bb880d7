// The arithmetic of careful paths: 64 bits of precision or more, and exponents up to 16383.
#pragma once

#include <cmath>
#include <numbers>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

using Wide = long double;

inline constexpr Wide wide_pi = std::numbers::pi_v<Wide>;

// Where a series may stop. It is x86's precision on every machine, so that they all do equal work.
inline constexpr Wide wide_epsilon = 0x1p-64L;

inline bool is_whole(Wide x) {
  return std::isfinite(x) && x == std::rint(x);
}

inline bool is_odd(Wide x) {
  return is_whole(x) && !is_whole(x / 2);
}

// sin(pi x) and cos(pi x), with a small relative error beside their zeros too.
Wide sin_pi(Wide x);
Wide cos_pi(Wide x);

}  // namespace ndfn::math
