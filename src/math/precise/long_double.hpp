// The arithmetic of careful paths: 64 bits of precision or more, and exponents up to 16383.
#pragma once

#include <cmath>
#include <numbers>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

using LongDouble = long double;

inline constexpr LongDouble pi_l = std::numbers::pi_v<LongDouble>;

// Where a series may stop. It is x86's precision on every machine, so that they all do equal work.
inline constexpr LongDouble epsilon_l = 0x1p-64L;

inline bool is_whole(LongDouble x) {
  return std::isfinite(x) && x == std::rint(x);
}

inline bool is_odd(LongDouble x) {
  return is_whole(x) && !is_whole(x / 2);
}

// sin(pi x) and cos(pi x), with a small relative error beside their zeros too.
LongDouble sin_pi(LongDouble x);
LongDouble cos_pi(LongDouble x);

}  // namespace ndfn::math
