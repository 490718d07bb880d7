#include "math/precise/angle.hpp"

#include <initializer_list>

namespace ndfn::math {
namespace {

// Taylor's series to r^19, for |r| <= pi / 4. It is several times quicker than the C library.
LongDouble taylor_sine(LongDouble r) {
  const LongDouble z = r * r;
  const auto small = static_cast<double>(z);
  double tail = 1;
  for (const double factor : {1.0 / 342, 1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110, 1.0 / 72})
    tail = 1 - small * factor * tail;
  return r - r * z * (1.0L / 6 - z * (1.0L / 120 - z * (1.0L / 5040) * tail));
}

}  // namespace

RightAngles in_right_angles(const BigFloat& angle) {
  const BigFloat right_angles = angle * BigFloat::two_over_pi();
  const BigFloat within_turn = right_angles - nearest_whole(right_angles * 0.25) * 4;
  const LongDouble count = std::rint(unscaled(within_turn.leading()));
  return {static_cast<unsigned>(static_cast<int>(count)),
          unscaled((within_turn - count).leading()) * (pi_l / 2)};
}

int limbs_for_angle(LongDouble size) {
  return 4 + std::ilogb(std::fabs(size) + 1) / BigFloat::limb_bits;
}

SineCosine sine_and_cosine(RightAngles angle) {
  const LongDouble sign = (angle.count & 2) != 0 ? -1 : 1;
  const LongDouble sine = sign * taylor_sine(angle.rest);
  const LongDouble cosine = sign * std::sqrt(1 - sine * sine);
  return (angle.count & 1) != 0 ? SineCosine{cosine, -sine} : SineCosine{sine, cosine};
}

}  // namespace ndfn::math
