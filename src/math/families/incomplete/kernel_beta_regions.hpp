// The regions of a distribution whose tails are the beta distribution's.
//
//   so far out that the result is 0 or 1                         that
//   ordinary x, where the computed tail's shape is from 1/8 on   kernel_beta.hpp
//   a smaller shape, or one under 1/2 at an extreme x            kernel_small_shape.hpp
//
// The careful path takes extreme shapes, other extreme x, and the largest subnormal results.
#pragma once

#include "math/families/incomplete/kernel_beta.hpp"
#include "math/families/incomplete/kernel_edges.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::incomplete {

// A law takes two parameters and a variable to the beta distribution's a, b and x.
struct BetaLaw {
  template <Lanes V>
  static NDFN_LANE Pair<V> shapes(V a, V b) {
    return {a, b};
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_inside(V x) {
    return (x > 0.0) & (x < 1.0);
  }

  // Whether x / y suits the kernel.
  template <Lanes V>
  static NDFN_LANE Mask<V> is_ordinary(V x) {
    return (x > 0x1p-900) & (x < 1.0);
  }

  // Two numbers in the proportion of x to y.
  template <Lanes V>
  static NDFN_LANE Pair<V> odds(V /*a*/, V /*b*/, V x) {
    return {x, 1.0 - x};
  }

  // log(x / y), where the variable is inside but not ordinary.
  template <Lanes V>
  static NDFN_LANE V extreme_log_odds(V /*a*/, V /*b*/, V x) {
    return log_of_positive(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaPlace<V> place(V /*a*/, V /*b*/, V x) {
    return {{x, 0.0}, ordered_sum(V(1.0), -x)};
  }

  // The function's value, from the beta distribution's tail.
  template <Lanes V>
  static NDFN_LANE V value(V mass, V /*x*/) {
    return mass;
  }

  // The function's change for each change in the beta distribution's lower tail, but for its side.
  template <Lanes V>
  static NDFN_LANE V weight(V /*x*/) {
    return 1.0;
  }

  // The variable's derivative in s = log(x / y).
  template <Lanes V>
  static NDFN_LANE V in_log_odds(V x) {
    return x * (1.0 - x);
  }
};

template <class Law, Lanes V>
NDFN_LANE Mask<V> suits_shapes(V first, V second) {
  const auto [a, b] = Law::shapes(first, second);
  return suits_shape(a) & suits_shape(b);
}

template <class Law, Grade G, Lanes V>
NDFN_LANE BetaShapes<V> shapes_of(V first, V second, V delta) {
  const auto [a, b] = Law::shapes(first, second);
  return beta_shapes<G>(a, b, delta);
}

// The base of a region that prepares BetaShapes::delta. The other members cost less to work out
// again than to keep.
template <class Law, class Tables = UsesTables>
struct OverBetaShapes : Tables {
  using Parameters = std::index_sequence<0, 1>;

  template <Grade G, Lanes V>
  static NDFN_LANE V prepare(const double* table, V first, V second) {
    const auto [a, b] = Law::shapes(first, second);
    return beta_delta<G>(table, a, b);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second, V variable) {
    return suits_shapes<Law>(first, second) & Law::is_ordinary(variable);
  }
};

// zeta^2 >= lambda^2 (1 / A + 1 / B), with A = max(a, a - lambda) and B = max(b, b + lambda). That
// is about a + b at most, so small shapes are spared the test.
template <class Law, Side S>
struct SaturatedBeta {
  template <Lanes V>
  static NDFN_LANE V lambda_at(V first, V second, V variable) {
    const auto [a, b] = Law::shapes(first, second);
    const auto [u, v] = Law::odds(first, second, variable);
    return mul_sub(a, v, b * u) / (u + v);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second, V variable) {
    const auto [a, b] = Law::shapes(first, second);
    const Mask<V> may = a + b > negligible_square;
    if (!any(may)) return may;
    const V lambda = lambda_at(first, second, variable);
    const V big_a = a - at_most(lambda, 0);
    const V big_b = b + at_least(lambda, 0);
    const V least = select(S == Side::lower ? lambda > 0.0 : lambda < 0.0, V(vanishing_square),
                           negligible_square);
    return may & OverBetaShapes<Law>::covers(first, second, variable) &
           (lambda * lambda * (big_a + big_b) > least * big_a * big_b);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V first, V second, V variable) {
    return select(lambda_at(first, second, variable) > 0.0, V(at_bottom<S>), at_top<S>);
  }
};

// The shape of the tail that is computed.
template <class Law, Lanes V>
NDFN_LANE V own_shape(V first, V second, V variable) {
  const auto [a, b] = Law::shapes(first, second);
  const auto [u, v] = Law::odds(first, second, variable);
  return select(is_past_seam(a, b, u, v), b, a);
}

template <class Law, Side S>
struct BetaRegion : OverBetaShapes<Law> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second, V variable) {
    const Mask<V> suits = OverBetaShapes<Law>::covers(first, second, variable);
    const auto [a, b] = Law::shapes(first, second);
    if (!any(lesser_of(a, b) < small_shape)) return suits;
    return suits & (own_shape<Law>(first, second, variable) >= small_shape);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V delta, V first, V second, V variable) {
    const BetaShapes<V> shapes = shapes_of<Law, G>(first, second, delta);
    const LaneTail<V> tail =
        beta_lane_tail<G>(table, shapes, Law::template place<G>(first, second, variable),
                          covers(first, second, variable));
    return Law::value(mass_on<S>(tail), variable);
  }
};

// log_leading_factor for each tail whose shape allows it.
template <Lanes V>
NDFN_OUTLINED Pair<V> log_leading_factors(const double* table, const V& a, const V& b) {
  Pair<V> factors{0.0, 0.0};
  if (any(a < smallish_shape)) factors.first = log_leading_factor(table, a, b);
  if (any(b < smallish_shape)) factors.second = log_leading_factor(table, b, a);
  return factors;
}

template <class Law, Side S>
struct SmallBetaRegion : UsesTables {
  using Parameters = std::index_sequence<0, 1>;

  template <Grade G, Lanes V>
  static NDFN_LANE Pair<V> prepare(const double* table, V first, V second) {
    const auto [a, b] = Law::shapes(first, second);
    return log_leading_factors(table, a, b);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second, V variable) {
    return suits_shapes<Law>(first, second) & Law::is_inside(variable) &
           (own_shape<Law>(first, second, variable) <
            select(Law::is_ordinary(variable), V(small_shape), smallish_shape));
  }

  // Of the tail that is computed, which `is_upper` tells.
  template <Grade G, Lanes V>
  static NDFN_LANE V log_mass(const Pair<V>& log_factors, V first, V second, V variable,
                              Mask<V>& is_upper) {
    const Pair<V> shapes = Law::shapes(first, second);
    const auto [u, v] = Law::odds(first, second, variable);
    is_upper = is_past_seam(shapes.first, shapes.second, u, v);
    const auto [a, b] = swapped_if(is_upper, shapes.first, shapes.second);
    const Mask<V> active = covers(first, second, variable);
    const Mask<V> is_extreme = active & !Law::is_ordinary(variable);
    const V x = select(is_extreme, 0.0, select(is_upper, v, u) / (u + v));
    V log_x = logarithm(x);
    if (any(is_extreme))
      log_x = select(is_extreme, -abs(Law::extreme_log_odds(first, second, variable)), log_x);
    return mul_add(a, log_x, select(is_upper, log_factors.second, log_factors.first)) +
           log_one_plus(small_shape_sum<G>(a, x, b * x, active));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* /*table*/, const Pair<V>& log_factors, V first,
                              V second, V variable) {
    Mask<V> is_upper = first < 0.0;
    const V own = log_mass<G>(log_factors, first, second, variable, is_upper);
    return Law::value(mass_of_logarithm(own, S == Side::upper ? is_upper : !is_upper), variable);
  }
};

// `Special` are a law's own regions. With a cheap region first, edges are settled before the costly
// ones run.
template <class Law, Side S, class... Special>
using BetaKernel = Kernel<3, SaturatedBeta<Law, S>, BetaRegion<Law, S>,
                          AtFullGrade<SmallBetaRegion<Law, S>>, Special...>;

}  // namespace ndfn::math::incomplete
