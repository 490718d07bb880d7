// The inverses.
//
//   a shape under 1/2, and a root so far out that the tail is a power   that power's inverse
//   elsewhere   kernel_root.hpp, from Paulson's approximation (guess.hpp) or a bound on the root
#pragma once

#include "math/families/incomplete/kernel_beta_regions.hpp"
#include "math/families/incomplete/kernel_gamma_regions.hpp"
#include "math/families/incomplete/kernel_root.hpp"

namespace ndfn::math::incomplete {

// (x exp(shift))^(1 / n).
template <Lanes V>
NDFN_OUTLINED V nth_root(const V& x, const V& shift, const V& n) {
  return exponential((logarithm(x) + shift) / n);
}

// factor exp(exponent). The exponent is 0 unless the root comes from a power.
template <Lanes V>
struct LaneRoot {
  V factor;
  V exponent;

  // An exponent of 745 leaves a relative error of 2^-41.
  [[nodiscard]] NDFN_LANE V value() const {
    if (!any(abs(exponent) > 0.0)) return factor;
    return decline_large_subnormal<40>(exp_times(Extended<V>{exponent, 0.0}, factor));
  }
};

template <Lanes V>
struct GammaModel {
  const double* table;
  const GammaShape<V>& shape;

  template <Grade G>
  [[nodiscard]] NDFN_LANE LaneTail<V> tail(V x, Mask<V> active) const {
    return gamma_lane_tail<G>(table, shape, x, active);
  }
};

// P(a, x) < x^a / Gamma(a + 1), which bounds the root from below.
template <Grade G, Lanes V>
NDFN_OUTLINED V gamma_lane_root(const double* table, const GammaShape<V>& shape,
                                const LaneGoal<V>& goal, const Mask<V>& active) {
  const V a = shape.a;
  const Mask<V> is_small = active & (a < smallish_shape);
  V log_least = 0.0;
  if (any(is_small)) {
    const V log_lower = select(goal.is_upper, log_one_plus(-goal.mass), logarithm(goal.mass));
    log_least = select(is_small, (log_lower + log_factorial(table, a)) / a, 0.0);
  }
  const Mask<V> is_power = log_least < negligible_exponent;
  const Mask<V> is_sought = active & !is_power;
  V root = 1.0;
  if (any(is_sought)) {
    V least =
        a * nth_root(goal.lower() * shape.factor * (2 * std::numbers::pi), shape.delta - a, a);
    if (any(is_small)) least = select(is_small, exponential(log_least), least);
    const V guess = a * paulson_ratio(1.0 / a, V(0.0), goal.deviate());
    root = settle<G>(GammaModel<V>{table, shape}, greater_of(guess, least), a, goal, is_sought);
  }
  return LaneRoot<V>{select(is_power, 1.0, root), select(is_power, log_least, 0.0)}.value();
}

template <Lanes V>
struct BetaModel {
  const double* table;
  const BetaShapes<V>& shapes;

  template <Grade G>
  [[nodiscard]] NDFN_LANE LaneTail<V> tail(V odds, Mask<V> active) const {
    return beta_lane_tail<G>(table, shapes, place_of_odds<G>(Extended<V>{odds, 0.0}, V(1.0)),
                             active & suits_odds(odds));
  }
};

// The root's log(x / y) if the tail is a power there, and otherwise 0. At small shapes, I stays
// near b / (a + b) for most x. A goal of P = 1 - Q that is below that level is reached at
//
//   a log(x) = log(1 + (P a - Q b) / b) - log_binomial(a, b)
//
// and one above it likewise in y.
template <Lanes V>
NDFN_OUTLINED V power_law_root(const double* table, const BetaShapes<V>& shapes,
                               const LaneGoal<V>& goal) {
  // This is P a - Q b if the goal is the lower tail. It cancels, so it is formed in two parts.
  const auto [own, other] = swapped_if(goal.is_upper, shapes.a, shapes.b);
  const Extended<V> product = product_of<Grade::full>(exact_sum(own, other), goal.mass);
  const V excess = (product.high - other) + product.low;
  const Mask<V> is_upper = agree<V>(goal.is_upper, excess < 0.0);
  const auto [a, b] = swapped_if(is_upper, shapes.a, shapes.b);
  const V shortfall = abs(excess) / b;
  const V share = select(is_upper, goal.upper(), goal.lower()) * (a + b) / b;
  const V log_share = select(shortfall < 0.5, log_one_plus(-shortfall), logarithm(share));
  const V log_x = (log_share - log_binomial(table, a, b)) / a;
  // The rest of the series changes log(x) by under (1 + b) x.
  return select((a < smallish_shape) & (log_x + logarithm(1.0 + b) < negligible_exponent),
                select(is_upper, -log_x, log_x), 0.0);
}

// I < (x / y)^a / (a B(a, b)), and likewise its complement, which bounds the odds on both sides. A
// bound is within about (a + b) x / (a + 1) of the root, and is the guess where that is small.
template <Lanes V>
NDFN_OUTLINED V guess_odds(const BetaShapes<V>& shapes, const LaneGoal<V>& goal) {
  const V a = shapes.a;
  const V b = shapes.b;
  const V shift = -(shapes.delta + a * logarithm(shapes.inverse_x0.high) +
                    b * logarithm(shapes.inverse_y0.high));
  const V least = nth_root(goal.lower() * a / shapes.factor, shift, a);
  const V most = nth_root(goal.upper() * b / shapes.factor, shift, -b);
  const V paulson = paulson_ratio(1.0 / a, 1.0 / b, goal.deviate()) * a / b;
  const V odds = select(paulson > 0.0, paulson, seam_weight(a, b) / seam_weight(b, a));
  const V reach = (a + b) * 10.0;
  return select(least * reach < a + 1.0, least,
                select(reach < most * (b + 1.0), most, lesser_of(greater_of(odds, least), most)));
}

// The root, as the odds x / y.
template <Grade G, Lanes V>
NDFN_OUTLINED LaneRoot<V> beta_lane_root(const double* table, const BetaShapes<V>& shapes,
                                         const LaneGoal<V>& goal, const Mask<V>& active) {
  const V shape = lesser_of(shapes.a, shapes.b);
  V exponent = 0.0;
  if (any(active & (shape < smallish_shape))) exponent = power_law_root(table, shapes, goal);
  const Mask<V> is_power = abs(exponent) > 0.0;
  const Mask<V> is_sought = active & !is_power;
  if (!any(is_sought)) return {1.0, exponent};
  const V odds =
      settle<G>(BetaModel<V>{table, shapes}, guess_odds(shapes, goal), shape, goal, is_sought);
  return {select(is_power, 1.0, odds), exponent};
}

template <class Law, Side S, class Tables = UsesTables>
struct GammaQuantile : OverGammaShape<Law, Tables> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V p) {
    return suits_shape(first * Law::scale) & suits_quantile(p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const GammaShape<V>& shape, V first, V p) {
    return gamma_lane_root<G>(table, shape, lane_goal<S>(p), covers(first, p)) * (1 / Law::scale);
  }
};

template <class Law, Side S>
struct GammaQuantileKernel : Kernel<2, GammaQuantile<Law, S>>, EndsAtZeroAndOne {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V p) {
    return with_ends<S>(Edges<V>().at(a == 0.0, 0.0).at(a == infinity, infinity), p, 0, infinity)
        .undefined((a < 0.0) | is_outside_unit(p));
  }
};

// The inverse of a law adds to it the beta distribution's mass at p, and the way back from a root.
struct BetaInverse : BetaLaw {
  template <Lanes V>
  static NDFN_LANE V mass(V p) {
    return p;
  }

  template <Lanes V>
  static NDFN_LANE V variable(const LaneRoot<V>& root, V /*a*/, V /*b*/, V /*p*/) {
    const V odds = at_most(root.value(), 0x1p100);
    return odds / (1.0 + odds);
  }

  // At the least and the greatest value of the variable.
  template <Lanes V>
  static NDFN_LANE Pair<V> end_densities(V a, V b) {
    return {density_at_end(a, b), density_at_end(b, a)};
  }

  // From the odds, since 1 - x may have lost its digits.
  template <Lanes V>
  static NDFN_LANE V in_log_odds_at(V x, V odds) {
    return x / (1.0 + odds);
  }
};

template <class Inverse, Side S, class Tables = UsesTables>
struct BetaQuantile : OverBetaShapes<Inverse, Tables> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second, V p) {
    return suits_shapes<Inverse>(first, second) & suits_quantile(Inverse::mass(p));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE LaneRoot<V> root(const double* table, const BetaShapes<V>& shapes, V first,
                                    V second, V p) {
    return beta_lane_root<G>(table, shapes, lane_goal<S>(Inverse::mass(p)),
                             covers(first, second, p));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V delta, V first, V second, V p) {
    const BetaShapes<V> shapes = shapes_of<Inverse, G>(first, second, delta);
    return Inverse::variable(root<G>(table, shapes, first, second, p), first, second, p);
  }
};

}  // namespace ndfn::math::incomplete
