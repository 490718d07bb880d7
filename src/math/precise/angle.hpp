// The sine and cosine of an angle that is known to more bits than a LongDouble holds.
#pragma once

#include "math/precise/big_float.hpp"

namespace ndfn::math {

// An angle as a whole number of right angles, of which the two lowest bits count, and a rest within
// pi / 4 of zero.
struct RightAngles {
  unsigned count;
  LongDouble rest;
};

// For an angle under 2^1600 in size. The rest is as accurate as the angle, besides its rounding.
RightAngles in_right_angles(const BigFloat& angle);

// How many limbs hold an angle of this size to 2^-192.
int limbs_for_angle(LongDouble size);

struct SineCosine {
  LongDouble sine;
  LongDouble cosine;
};

SineCosine sine_and_cosine(RightAngles angle);

}  // namespace ndfn::math
