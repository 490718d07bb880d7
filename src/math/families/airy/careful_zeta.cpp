// The phase needs every bit of zeta down to 2^-55. That is 112 bits at t = 2^38, and 1600 bits at
// the largest double.
#include "math/families/airy/careful_zeta.hpp"

#include "math/precise/angle.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::airy {
namespace {

Pair<LongDouble> turned(Pair<LongDouble> point, LongDouble angle) {
  const LongDouble cosine = std::cos(angle);
  const LongDouble sine = std::sin(angle);
  return {point.first * cosine - point.second * sine, point.first * sine + point.second * cosine};
}

Pair<LongDouble> huge_phase_of(LongDouble t) {
  const BigFloat root = sqrt(rounded_to(BigFloat(t), limbs_for_angle(t * std::sqrt(t))));
  const auto [sine, cosine] = sine_and_cosine(in_right_angles(root * (2 * t) / 3));
  return {cosine, sine};
}

}  // namespace

Pair<LongDouble> zeta_of(LongDouble t) {
  // One step of Newton's method is quicker than a square root in 113 bits.
  const quad::Real root = std::sqrt(t);
  const quad::Real zeta = (t - root * root / 3) * root;
  const auto high = static_cast<LongDouble>(zeta);
  return {high, static_cast<LongDouble>(zeta - high)};
}

Pair<LongDouble> phase_of(LongDouble t) {
  if (t >= 0x1p38L) return huge_phase_of(t);
  const auto [high, low] = zeta_of(t);
  return turned(turned({1, 0}, high), low);
}

}  // namespace ndfn::math::airy
