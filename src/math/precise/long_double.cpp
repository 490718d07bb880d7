#include "math/precise/long_double.hpp"

namespace ndfn::math {
namespace {

// Of pi x plus this many right angles.
LongDouble sine_after(LongDouble x, int right_angles) {
  if (!std::isfinite(x)) return not_a_number;
  const LongDouble within_turn = x - 2 * std::rint(x / 2);
  const LongDouble quarters = std::rint(2 * within_turn);
  const LongDouble angle = pi_l * (within_turn - quarters / 2);
  const int quadrant = static_cast<int>(quarters) + right_angles;
  const LongDouble value = (quadrant & 1) != 0 ? std::cos(angle) : std::sin(angle);
  return (quadrant & 2) != 0 ? -value : value;
}

}  // namespace

LongDouble sin_pi(LongDouble x) {
  return sine_after(x, 0);
}

LongDouble cos_pi(LongDouble x) {
  return sine_after(x, 1);
}

}  // namespace ndfn::math
