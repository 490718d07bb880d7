// Where a tail has a given mass, by Halley's method on the logarithm of the smaller tail. The
// unknown is s = log(x) for the gamma distribution, and s = log(x / y) for the beta.
//
//   single grade   steps until the root is within 2^-27
//   full grade     steps at single grade until it is within 2^-18, and then one at full grade
//
// The careful path takes the lanes that do not settle, that leave the forward kernel's range, or
// whose tail is too flat to place a root.
#pragma once

#include "math/families/incomplete/guess.hpp"
#include "math/families/incomplete/kernel_tail.hpp"

namespace ndfn::math::incomplete {

// Above 2^-900, the quotient of the masses in halley_step is a normal number.
template <Lanes V>
NDFN_LANE Mask<V> suits_quantile(V p) {
  return (p > 0x1p-900) & (p < 1.0);
}

// The tail to be matched, chosen so that its mass is at most 1/2.
template <Lanes V>
struct LaneGoal {
  V mass;
  Mask<V> is_upper;

  [[nodiscard]] NDFN_LANE V lower() const { return select(is_upper, 1.0 - mass, mass); }
  [[nodiscard]] NDFN_LANE V upper() const { return select(is_upper, mass, 1.0 - mass); }

  // Roughly the point at which the standard normal distribution has this tail.
  [[nodiscard]] NDFN_LANE V deviate() const {
    const V size = rough_deviate(logarithm(mass * (1.0 - mass) * 4.0));
    return select(is_upper, size, -size);
  }
};

template <Side S, Lanes V>
NDFN_LANE LaneGoal<V> lane_goal(V p) {
  const Mask<V> flips = p > 0.5;
  return {select(flips, 1.0 - p, p), S == Side::lower ? flips : !flips};
}

template <Lanes V>
struct HalleyStep {
  V root;
  // The step in s, over the distance in which f' changes. What is left after it, in the same unit,
  // is under its cube.
  V size;
  // The root's error in units of 2^-52, as far as it comes from rounding in the tail.
  V noise;
};

// A step towards the zero of f(s) = log(mass / goal). With h = -f / f' and c = f'' / f',
//
//   step = h / (1 + h c / 2),   f' = +-density / mass,   c = lambda - f'
//
// Far from the root it is log(1 + h c) / c instead, which is exact where f is an exponential, as it
// is in the upper tail of the gamma distribution. `shape` is the lesser shape parameter.
template <Lanes V>
NDFN_OUTLINED HalleyStep<V> halley_step(const V& root, const V& shape, const LaneTail<V>& tail,
                                        const LaneGoal<V>& goal) {
  // An exponent is held at this, which is beyond every goal and short of underflow.
  constexpr double least_exponent = -660;
  const Extended<V> exponent = tail.density.exponent;
  const Extended<V> held =
      select_extended(exponent.high < least_exponent, Extended<V>{least_exponent, 0.0}, exponent);
  const V density = exp_times(held, tail.density.factor);
  const Mask<V> same = agree<V>(tail.is_upper, goal.is_upper);
  const V mass = select(same, density * tail.ratio, 1.0 - density * tail.ratio);
  const V derivative = select(goal.is_upper, -density, density) / mass;
  const V h =
      (logarithm(goal.mass / mass) + select(same, held.high - exponent.high, 0.0)) / derivative;
  const V c = tail.lambda - derivative;
  V step = h / mul_add(h * 0.5, c, 1.0);
  // These thresholds and limits affect only the number of steps.
  const Mask<V> is_far = abs(h * c) > 0.5;
  if (any(is_far)) step = select(is_far, logarithm(at_least(mul_add(h, c, 1.0), 0x1p-5)) / c, step);
  step = select(mass > 0x1p-1000, at_least(at_most(step, 48), -48), not_a_number);
  // A ratio is large only at a small shape, where the exponent is in one part.
  return {root * exponential(step), abs(step) * (1.0 + abs(c) + sqrt(shape)),
          tail.ratio * select(tail.ratio > 8.0, 1.0 + abs(exponent.high), 1.0)};
}

// Refines a guess of the root, or gives NaN. The model has tail<G>(root, active).
template <Grade G, class Model, Lanes V>
NDFN_LANE V settle(const Model& model, V root, V shape, const LaneGoal<V>& goal, Mask<V> active) {
  // The careful path takes a lane that this many steps leave too far from its root.
  constexpr int most_steps = 10;
  // The cubes of these are the errors in the map above.
  constexpr double last_rough_size = by_grade<G>(0x1p-9, 0x1p-6);
  constexpr double most_noise = by_grade<G>(0x1p16, 0x1p10);
  if (!any(active)) return not_a_number;
  Mask<V> moving = active;
  V noise = 0.0;
  for (int i = 0; i < most_steps && any(moving); ++i) {
    const HalleyStep<V> step =
        halley_step(root, shape, model.template tail<Grade::single>(root, moving), goal);
    root = select(moving, step.root, root);
    noise = select(moving, step.noise, noise);
    moving = moving & (step.size > last_rough_size);
  }
  if constexpr (G == Grade::single) {
    return select(moving | (noise > most_noise), not_a_number, root);
  } else {
    const HalleyStep<V> step = halley_step(root, shape, model.template tail<G>(root, active), goal);
    // A step of twice the expected size still leaves under 2^-51.
    return select((step.size < 0x1p-17) & (step.noise <= most_noise), step.root, not_a_number);
  }
}

}  // namespace ndfn::math::incomplete
