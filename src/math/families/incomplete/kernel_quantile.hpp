// The inverses, by Halley's method on the logarithm of the smaller tail. The unknown is s = log(x)
// for the gamma distribution, and s = log(x / y) for the beta.
//
//   the guess      Paulson's approximation (guess.hpp), kept within bounds on the root
//   single grade   steps until the root is within 2^-27
//   full grade     steps at single grade until it is within 2^-18, and then one at full grade
//
// The careful path takes the lanes that do not settle, or that leave the forward kernel's range.
#pragma once

#include "math/families/incomplete/guess.hpp"
#include "math/families/incomplete/kernel_beta.hpp"
#include "math/families/incomplete/kernel_gamma.hpp"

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

// (x exp(shift))^(1 / n).
template <Lanes V>
NDFN_OUTLINED V nth_root(const V& x, const V& shift, const V& n) {
  return exp_times(Extended<V>{(logarithm(x) + shift) / n, 0.0}, V(1.0));
}

template <Lanes V>
struct HalleyStep {
  V root;
  // The step in s, over the distance in which f' changes. What is left after it, in the same unit,
  // is under its cube.
  V size;
};

// A step towards the zero of f(s) = log(mass / goal):
//
//   step = h / (1 + h f'' / (2 f')),   h = -f / f',   f' = +-density / mass
//
// and f'' / f' = lambda - f'. Far from the root the divisor may vanish or grow, so it is kept
// within a factor of two of 1. `shape` is the lesser shape parameter.
template <Lanes V>
NDFN_OUTLINED HalleyStep<V> halley_step(const V& root, const V& shape, const LaneTail<V>& tail,
                                        const LaneGoal<V>& goal) {
  const Mask<V> same = (tail.is_upper & goal.is_upper) | !(tail.is_upper | goal.is_upper);
  const V mass = select(same, tail.mass, 1.0 - tail.mass);
  const V derivative = select(goal.is_upper, -tail.density, tail.density) / mass;
  const V h = logarithm(goal.mass / mass) / derivative;
  const V second_over_first = tail.lambda - derivative;
  const V divisor = mul_add(h * 0.5, second_over_first, 1.0);
  const V halley = h / select(divisor < 0.5, 0.5, at_most(divisor, 2));
  const V step = select(mass > 0x1p-1000, halley, not_a_number);
  return {root * exp_times(Extended<V>{step, 0.0}, V(1.0)),
          abs(step) * (1.0 + abs(second_over_first) + sqrt(shape))};
}

// Refines a guess of the root, or gives NaN. The model has tail<G>(root, active).
template <Grade G, class Model, Lanes V>
NDFN_LANE V settle(const Model& model, V root, V shape, const LaneGoal<V>& goal, Mask<V> active) {
  // The careful path takes a lane that this many steps leave too far from its root.
  constexpr int most_steps = 8;
  // The cubes of these are the errors in the map above.
  constexpr double last_rough_size = by_grade<G>(0x1p-9, 0x1p-6);
  Mask<V> moving = active;
  for (int i = 0; i < most_steps && any(moving); ++i) {
    const HalleyStep<V> step =
        halley_step(root, shape, model.template tail<Grade::single>(root, moving), goal);
    root = select(moving, step.root, root);
    moving = moving & (step.size > last_rough_size);
  }
  if constexpr (G == Grade::single) {
    return select(moving, not_a_number, root);
  } else {
    const HalleyStep<V> step = halley_step(root, shape, model.template tail<G>(root, active), goal);
    // A step of twice the expected size still leaves under 2^-51.
    return select(step.size < 0x1p-17, step.root, not_a_number);
  }
}

template <Lanes V>
struct GammaModel {
  V a;
  V delta;  // the Stirling error of a

  template <Grade G>
  [[nodiscard]] NDFN_LANE LaneTail<V> tail(V x, Mask<V> wanted) const {
    const Mask<V> active = wanted & suits_gamma_kernel(a, x);
    const Mask<V> is_upper = is_past_series(a, x);
    const Scaled<V> parts = gamma_density<G>(a, delta, x);
    const V density = select(active, exp_times(parts.exponent, parts.factor), not_a_number);
    const V ratio = select(is_upper, legendre_ratio<G>(a, x, active & is_upper),
                           series_ratio<G>(a, x, active & !is_upper));
    return {density, a - x, density * ratio, is_upper};
  }
};

template <Grade G, Lanes V>
NDFN_OUTLINED V gamma_lane_root(const double* table, const V& a, const LaneGoal<V>& goal,
                                const Mask<V>& active) {
  const V delta = stirling_error_of<G>(table, a);
  // P(a, x) < x^a / Gamma(a + 1), so x / a is over `least`.
  const V least = nth_root(goal.lower() * sqrt(a * (2 * std::numbers::pi)), delta - a, a);
  const V ratio = paulson_ratio(1.0 / a, V(0.0), goal.deviate());
  return settle<G>(GammaModel<V>{a, delta}, a * select(ratio > least, ratio, least), a, goal,
                   active);
}

template <Lanes V>
struct BetaModel {
  V a;
  V b;
  BetaScale<V> scale;

  template <Grade G>
  [[nodiscard]] NDFN_LANE LaneTail<V> tail(V odds, Mask<V> active) const {
    return beta_lane_tail<G>(point_of_odds<G>(a, b, Extended<V>{odds, 0.0}, V(1.0)), scale,
                             active & suits_odds(odds));
  }
};

// The root, as the odds x / y.
template <Grade G, Lanes V>
NDFN_OUTLINED V beta_lane_root(const double* table, const V& a, const V& b, const LaneGoal<V>& goal,
                               const Mask<V>& active) {
  const BetaScale<V> scale = beta_scale<G>(table, a, b);
  // I < (x / y)^a / (a B(a, b)), and likewise its complement, which bounds the odds on both sides.
  const V shift =
      -(scale.delta + a * logarithm(scale.inverse_x0.high) + b * logarithm(scale.inverse_y0.high));
  const V least = nth_root(goal.lower() * a / scale.factor, shift, a);
  const V most = nth_root(goal.upper() * b / scale.factor, shift, -b);
  const V odds = paulson_ratio(1.0 / a, 1.0 / b, goal.deviate()) * a / b;
  const V guess = select(odds > 0.0, select(odds < least, least, select(odds > most, most, odds)),
                         select(goal.is_upper, most, least));
  return settle<G>(BetaModel<V>{a, b, scale}, guess, select(a < b, a, b), goal, active);
}

template <Side S>
struct GammaQuantile : UsesStirling {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V p) {
    return suits_gamma_kernel(a, V(1.0)) & suits_quantile(p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V p) {
    return gamma_lane_root<G>(table, a, lane_goal<S>(p), covers(a, p));
  }
};

template <Side S>
struct BetaQuantile : UsesStirling {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V p) {
    return suits_beta_kernel(a, b) & suits_quantile(p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V b, V p) {
    const V odds = beta_lane_root<G>(table, a, b, lane_goal<S>(p), covers(a, b, p));
    return odds / (1.0 + odds);
  }
};

}  // namespace ndfn::math::incomplete
