// The angle of an incomplete integral, as a count of half turns and a rest within pi / 2 of zero.
#pragma once

#include "math/core/coefficients.hpp"
#include "math/precise/angle.hpp"

namespace ndfn::math::elliptic {

// For |angle| < 2^20. The error is under 2^-118 of the angle, besides the rest's rounding.
inline RightAngles reduce_moderate(LongDouble angle) {
  const double count = std::rint(static_cast<double>(angle) * (2 / constants::pi_high));
  const LongDouble k = count;
  return {static_cast<unsigned>(static_cast<int>(count)), angle - k * constants::right_angle_high -
                                                              k * constants::right_angle_middle -
                                                              k * constants::right_angle_low};
}

struct HalfTurns {
  LongDouble count;
  LongDouble sine;
  LongDouble cosine;  // not negative
};

// `angle` need only be within pi / 4 of the one that has this sine and cosine.
inline HalfTurns in_half_turns(LongDouble angle, LongDouble sine, LongDouble cosine) {
  if (std::signbit(cosine)) sine = -sine;
  const LongDouble middle =
      angle * std::numbers::inv_pi_v<LongDouble> - (sine < 0 ? -0.25L : 0.25L);
  const bool is_huge = std::fabs(middle) > 0x1p50L;
  return {is_huge ? middle : std::rint(static_cast<double>(middle)), sine, std::fabs(cosine)};
}

}  // namespace ndfn::math::elliptic
