// I_x(a, b) and its complement for a, b >= 1/8 and a + b < 1024. The tail that lies away from the
// mean is x^a y^b / B(a, b) times the continued fraction of careful_beta.cpp. Both x and y = 1 - x
// come in two parts, since the powers multiply their errors.
//
// The careful path takes other shapes, the ends, and powers that are near underflow.
#pragma once

#include "math/families/incomplete/kernel_tail.hpp"

namespace ndfn::math::incomplete {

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
  return (a >= 0.125) & (b >= 0.125) & (a + b < 1024.0);
}

// Stirling's form of 1 / B(a, b), as factor exp(errors) over_a^a over_b^b.
template <Lanes V>
struct BetaScale {
  Extended<V> over_a;  // (a + b) / a
  Extended<V> over_b;
  V errors;
  V factor;
};

template <Grade G, Lanes V>
NDFN_OUTLINED BetaScale<V> beta_scale(const double* table, const V& a, const V& b) {
  const Extended<V> sum = exact_sum(a, b);
  return {quotient_of<G>(sum, Extended<V>{a, 0.0}), quotient_of<G>(sum, Extended<V>{b, 0.0}),
          stirling_error_of<G>(table, sum.high) - stirling_error_of<G>(table, a) -
              stirling_error_of<G>(table, b),
          sqrt(a * b / sum.high * (std::numbers::inv_pi / 2))};
}

template <Grade G, Lanes V>
NDFN_LANE Extended<V> extended_product(Extended<V> a, Extended<V> b) {
  const Extended<V> product = product_of<G>(a, b.high);
  return {product.high, mul_add(a.high, b.low, product.low)};
}

// x^a y^b / B(a, b), or NaN near underflow.
template <Grade G, Lanes V>
NDFN_LANE V beta_density(const BetaLanes<V>& point, const BetaScale<V>& scale) {
  const Extended<V> rest = add_log_power<G>(point.b, extended_product<G>(point.y, scale.over_b),
                                            Extended<V>{scale.errors, 0.0});
  const Extended<V> exponent =
      add_log_power<G>(point.a, extended_product<G>(point.x, scale.over_a), rest);
  return select(exponent.high > -690.0, exp_times(exponent, scale.factor), not_a_number);
}

// Of the lower tail, for lambda = a y - b x >= 0. It is NaN where the fraction would be too long.
template <Grade G, Lanes V>
NDFN_LANE V fraction_ratio(V a, V b, V x, V y, V lambda, Mask<V> active) {
  constexpr double most_levels = 120;  // Their product grows as a factorial.
  const V start = lambda + 1.0;
  const V needed = mul_add(sqrt(x / (y * start)), by_grade<G>(4.7, 9.9),
                           mul_add(sqrt(b * x), by_grade<G>(2.05, 2.5), by_grade<G>(3, 5)));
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
NDFN_OUTLINED LaneTail<V> beta_lane_tail(const BetaLanes<V>& point, const BetaScale<V>& scale,
                                         const Mask<V>& active) {
  const auto& [a, b, x, y] = point;
  const Extended<V> pull = product_of<G>(y, a);
  const V lambda = residual(b, x.high, pull.high) + neg_mul_add(b, x.low, pull.low);
  const Mask<V> is_upper = lambda < 0.0;
  const V ratio = fraction_ratio<G>(
      select(is_upper, b, a), select(is_upper, a, b), rounded<G>(select_extended(is_upper, y, x)),
      rounded<G>(select_extended(is_upper, x, y)), abs(lambda), active);
  const V density = beta_density<G>(point, scale);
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
struct BetaRegion : UsesStirling, Law {
  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(const double* table, V first, Rest... rest) {
    const BetaLanes<V> point = Law::template point<G>(first, rest...);
    const BetaScale<V> scale = beta_scale<G>(table, point.a, point.b);
    const LaneTail<V> tail = beta_lane_tail<G>(point, scale, Law::covers(first, rest...));
    return select(S == Side::upper ? tail.is_upper : !tail.is_upper, tail.mass, 1.0 - tail.mass);
  }
};

}  // namespace ndfn::math::incomplete
