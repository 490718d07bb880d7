// Quantiles are sought in s = log(x / a) for the gamma distribution, and in s = log((b x) / (a y))
// for the beta. In s the logarithm of either tail is concave, and the mode is at 0.
#pragma once

#include "math/families/incomplete/careful_tail.hpp"

namespace ndfn::math::incomplete {

// Beyond this size of s, every quantile and its derivatives round to their limits.
inline constexpr LongDouble farthest_root = 6000;

// A mass of at most 1/2.
struct Goal {
  Side side;
  LongDouble mass;
  LongDouble log_mass;

  Goal(Side given, LongDouble p)
      : side(p > 0.5L ? opposite(given) : given), mass(p > 0.5L ? 1 - p : p), log_mass(log(mass)) {}

  // In double precision, for a guess.
  [[nodiscard]] double rough_log(Side wanted) const {
    return wanted == side ? static_cast<double>(log_mass) : log1p(-static_cast<double>(mass));
  }
};

// A function of s that rises through 0 at the root.
struct Residual {
  LongDouble value;
  LongDouble derivative;
  LongDouble curvature;      // the second derivative over the first
  LongDouble inverse_scale;  // 1 over the distance over which the derivative changes
};

// `shape` is the lesser one.
inline Residual residual_of(const Goal& goal, const Tail<LongDouble>& tail, LongDouble lambda,
                            LongDouble shape) {
  const LongDouble sign = sign_of(goal.side);
  const LongDouble hazard = tail.hazard(goal.side);
  return {sign * (tail.log_mass(goal.side) - goal.log_mass), hazard, lambda - sign * hazard,
          1 + hazard + std::fabs(lambda) + std::sqrt(shape)};
}

// b is huge for the gamma distribution. `least` and `most` are bounds on the root, and serve where
// Paulson's approximation fails.
LongDouble guess_root(const Goal& goal, LongDouble a, LongDouble b, LongDouble least,
                      LongDouble most);

// Halley's method, with bisection where it leaves the bracket or creeps down an exponential tail.
template <class ResidualAt>
LongDouble find_root(LongDouble guess, ResidualAt residual_at) {
  constexpr int most_steps = 200;
  // The method is cubic, so under 2^-57 is left after a step of this size.
  constexpr LongDouble last_step = 0x1p-19L;
  const auto within_reach = [](LongDouble s) {
    return std::fabs(s) > farthest_root ? std::copysign(farthest_root, s) : s;
  };
  LongDouble low = -farthest_root - 1;
  LongDouble high = farthest_root + 1;
  LongDouble s = within_reach(guess);
  LongDouble previous = 0;
  for (int i = 0; i < most_steps; ++i) {
    const Residual residual = residual_at(s);
    (residual.value < 0 ? low : high) = s;
    LongDouble step = -residual.value / residual.derivative;
    const LongDouble damping = 1 + step * residual.curvature / 2;
    if (damping > 0.5L && damping < 2) step /= damping;
    if (std::fabs(step) * residual.inverse_scale < last_step) return s + step;
    if (low >= farthest_root || high <= -farthest_root) return s;
    const LongDouble next = within_reach(s + step);
    const LongDouble distance = std::fabs(next - s);
    const bool creeps = i > 2 && distance > 0.25L && distance > previous / 2;
    s = next > low && next < high && !creeps ? next : within_reach((low + high) / 2);
    previous = distance;
  }
  return not_a_number;
}

}  // namespace ndfn::math::incomplete
