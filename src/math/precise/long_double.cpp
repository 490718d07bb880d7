#include "math/precise/long_double.hpp"

namespace ndfn::math {
namespace {

// Of pi x plus this many right angles.
Wide sine_after(Wide x, int right_angles) {
  if (!std::isfinite(x)) return not_a_number;
  const Wide within_turn = x - 2 * std::rint(x / 2);
  const Wide quarters = std::rint(2 * within_turn);
  const Wide angle = wide_pi * (within_turn - quarters / 2);
  const int quadrant = static_cast<int>(quarters) + right_angles;
  const Wide value = (quadrant & 1) != 0 ? std::cos(angle) : std::sin(angle);
  return (quadrant & 2) != 0 ? -value : value;
}

}  // namespace

Wide sin_pi(Wide x) {
  return sine_after(x, 0);
}

Wide cos_pi(Wide x) {
  return sine_after(x, 1);
}

}  // namespace ndfn::math
