// I_x(a, b) and its complement for a, b >= 1/8 and a + b < 64. The tail that lies away from the
// mean is x^a y^b / B(a, b) times the continued fraction of careful_beta.cpp. Both x and y = 1 - x
// come in two parts, since the powers multiply their errors.
//
// The careful path takes other shapes, the ends, and powers that are near underflow.
#pragma once

#include "math/incomplete/lane_tail.hpp"

namespace ndfn::math::incomplete {

using UsesReciprocals = UsesPieces<gamma::ReciprocalPieces>;

template <Lanes V>
struct BetaLanes {
  V a;
  V b;
  Extended<V> x;
  Extended<V> y;
};

// Where x / y = above / below.
template <Grade G, Lanes V>
NDFN_OUTLINED BetaLanes<V> point_of_odds(const V& a, const V& b, const Extended<V>& above,
                                         const V& below) {
  const Extended<V> sum = exact_sum(above.high, below);
  const Extended<V> total{sum.high, sum.low + above.low};
  return {a, b, quotient_of<G>(above, total), quotient_of<G>(Extended<V>{below, 0.0}, total)};
}

template <Lanes V>
NDFN_LANE Mask<V> suits_odds(V odds) {
  return (odds > 0x1p-900) & (odds < 0x1p900);
}

template <Lanes V>
NDFN_LANE Mask<V> suits_beta_kernel(V a, V b) {
  constexpr Grid grid = gamma::ReciprocalPieces::grid;
  return (a >= grid.low) & (b >= grid.low) & (a + b < grid.high);
}

template <Grade G, Lanes V>
NDFN_OUTLINED V reciprocal_gamma(const double* table, const V& a) {
  return UsesReciprocals::look_up<gamma::ReciprocalPieces, G>(table, a).value;
}

template <Grade G, Lanes V>
NDFN_OUTLINED V reciprocal_beta(const double* table, const V& a, const V& b) {
  const Extended<V> sum = exact_sum(a, b);
  const V quotient = reciprocal_gamma<G>(table, a) * reciprocal_gamma<G>(table, b) /
                     reciprocal_gamma<G>(table, sum.high);
  if constexpr (G == Grade::single) return quotient;
  // A rough logarithm serves for the digamma function, which makes up for the sum's rounding.
  const ReducedLog<V> rough = reduce_log(sum.high);
  const V digamma = mul_add(rough.e, constants::ln2_high, mul_add(rough.f, -0.5, 1.0) * rough.f);
  return mul_add(quotient, digamma * sum.low, quotient);
}

// x^a y^b, or NaN near underflow.
template <Grade G, Lanes V>
NDFN_LANE V beta_weight(const BetaLanes<V>& point) {
  const Extended<V> exponent =
      add_log_power<G>(point.a, point.x, add_log_power<G>(point.b, point.y, Extended<V>{0.0, 0.0}));
  return select(exponent.high > -690.0, exp_times(exponent, V(1.0)), not_a_number);
}

// Of the lower tail, for lambda = a y - b x >= 0. It is NaN where the fraction would be too long.
template <Grade G, Lanes V>
NDFN_LANE V fraction_ratio(V a, V b, V x, V y, V lambda, Mask<V> active) {
  constexpr double most_levels = 120;  // Their product grows as a factorial.
  const V start = lambda + 1.0;
  const V needed = mul_add(sqrt(x / (y * start)), by_grade<G>(4.8, 11.5),
                           mul_add(sqrt(b * x), by_grade<G>(1.6, 2), by_grade<G>(3.2, 4.5)));
  const Mask<V> taken = active & (needed < most_levels);
  const V terms = select(taken, needed, 0.0);
  const V sum = a + b;
  const V growth = 1.0 + y;
  V above = 0.0;
  V below = 1.0;
  for (int top = first_stride(terms); top > 0; top -= stride) {
    const Mask<V> waiting = terms < static_cast<double>(top);
    above = select(waiting, 0.0, above);
    below = select(waiting, 1.0, below);
    for (int n = top; n > top - stride; --n) {
      const double m = n - 1;
      const V inverse = 1.0 / (a + (2 * m + 1));
      const V share = (a + m) * inverse;
      const V even = (b - (m + 1)) * (x * (m + 1)) * inverse * above;
      above = below + even;
      below = mul_add(mul_add(share, mul_add(growth, m, start), m), above,
                      share * ((sum + m) * x) * even);
    }
  }
  return select(taken, above / below, not_a_number);
}

template <Grade G, Lanes V>
NDFN_OUTLINED LaneTail<V> beta_lane_tail(const BetaLanes<V>& point, const V& reciprocal,
                                         const Mask<V>& active) {
  const auto& [a, b, x, y] = point;
  const Extended<V> pull = product_of<G>(y, a);
  const V lambda = residual(b, x.high, pull.high) + neg_mul_add(b, x.low, pull.low);
  const Mask<V> is_upper = lambda < 0.0;
  const V ratio = fraction_ratio<G>(
      select(is_upper, b, a), select(is_upper, a, b), rounded<G>(select_extended(is_upper, y, x)),
      rounded<G>(select_extended(is_upper, x, y)), abs(lambda), active);
  const V density = beta_weight<G>(point) * reciprocal;
  return {density, lambda, density * ratio, is_upper};
}

struct BetaLaw {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V x) {
    return suits_beta_kernel(a, b) & (x >= 0x1p-1022) & (x < 1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaLanes<V> point(V a, V b, V x) {
    return {a, b, {x, 0.0}, ordered_sum(V(1.0), -x)};
  }
};

// Law has covers(args...), and point<G>(args...), which gives a BetaLanes.
template <class Law, Side S>
struct BetaRegion : UsesReciprocals, Law {
  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(const double* table, V first, Rest... rest) {
    const BetaLanes<V> point = Law::template point<G>(first, rest...);
    const V reciprocal = reciprocal_beta<G>(table, point.a, point.b);
    const LaneTail<V> tail = beta_lane_tail<G>(point, reciprocal, Law::covers(first, rest...));
    return select(S == Side::upper ? tail.is_upper : !tail.is_upper, tail.mass, 1.0 - tail.mass);
  }
};

}  // namespace ndfn::math::incomplete
