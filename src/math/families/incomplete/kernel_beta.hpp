// I_x(a, b) and its complement for a, b >= 1/8 and a + b < 1024. With y = 1 - x and
// lambda = a y - b x, which is 0 at the mean:
//
//   lambda >= 0   I_x(a, b), as x^a y^b / B(a, b) times a continued fraction (DLMF 8.17.22)
//   lambda < 0    1 - I_x(a, b) = I_y(b, a) (DLMF 8.17.4), in the same way
//
// Both x and y come in two parts, since the powers multiply their errors by a and b. The careful
// path takes other shapes, x = 0 and 1, powers that are near underflow, and long fractions.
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

// The point with x / y = u / v, so that x = u / (u + v) and y = v / (u + v).
template <Grade G, Lanes V>
NDFN_OUTLINED BetaLanes<V> point_of_odds(const V& a, const V& b, const Extended<V>& u, const V& v) {
  const Extended<V> sum = exact_sum(u.high, v);
  const Extended<V> total{sum.high, sum.low + u.low};
  return {a, b, quotient_of<G>(u, total), quotient_of<G>(Extended<V>{v, 0.0}, total)};
}

// Within these bounds x and y are so far from underflow that their low parts lose nothing to it.
template <Lanes V>
NDFN_LANE Mask<V> suits_odds(V odds) {
  return (odds > 0x1p-900) & (odds < 0x1p900);
}

// For the least shape, see LaneTail. The fraction's length is checked up to this sum.
template <Lanes V>
NDFN_LANE Mask<V> suits_beta_kernel(V a, V b) {
  return (a >= 0.125) & (b >= 0.125) & (a + b < 1024.0);
}

// By Stirling's formula, 1 / B(a, b) = factor exp(delta) inverse_x0^a inverse_y0^b, where the mean
// is at x0 = a / (a + b) and y0 = b / (a + b).
template <Lanes V>
struct BetaScale {
  Extended<V> inverse_x0;
  Extended<V> inverse_y0;
  V delta;   // the Stirling error of a + b, less those of a and b
  V factor;  // sqrt(a b / (2 pi (a + b)))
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

// x^a y^b / B(a, b) = factor exp(a log(x / x0) + b log(y / y0) + delta), or NaN near underflow.
// The factor is over 2^-4 and the fraction over 2^-10, so above exp(-690) = 2^-995.5 the tail is a
// normal number.
template <Grade G, Lanes V>
NDFN_LANE V beta_density(const BetaLanes<V>& point, const BetaScale<V>& scale) {
  const Extended<V> rest = add_log_power<G>(point.b, extended_product<G>(point.y, scale.inverse_y0),
                                            Extended<V>{scale.delta, 0.0});
  const Extended<V> exponent =
      add_log_power<G>(point.a, extended_product<G>(point.x, scale.inverse_x0), rest);
  return select(exponent.high > -690.0, exp_times(exponent, scale.factor), not_a_number);
}

// I_x(a, b) over x^a y^b / B(a, b), for lambda >= 0. It is r_0 in the fraction that joins the
// levels of DLMF 8.17.22 in pairs, and is written with lambda so that it does not cancel:
//
//   1 / r_m = m + s (lambda + 1 + m (1 + y)) + s (a + b + m) x e / (1 + e)
//
// where s = (a + m) / (a + 2m + 1) and e = (m + 1) (b - m - 1) x r_(m+1) / (a + 2m + 1). It is NaN
// where the fraction would be too long.
template <Grade G, Lanes V>
NDFN_LANE V fraction_ratio(V a, V b, V x, V y, V lambda, Mask<V> active) {
  // The denominator q grows like a factorial, to about 2^710 at this length.
  constexpr double most_terms = 120;
  const V lambda_plus_1 = lambda + 1.0;
  const V terms = mul_add(sqrt(x / (y * lambda_plus_1)), by_grade<G>(4.7, 9.9),
                          mul_add(sqrt(b * x), by_grade<G>(2.05, 2.5), by_grade<G>(3, 5)));
  const Mask<V> taken = active & (terms < most_terms);
  const V a_plus_b = a + b;
  const V y_plus_1 = 1.0 + y;
  const auto step = [&](int n, Quotient<V> r) __attribute__((always_inline)) {
    const double m = n - 1;
    const V inverse = 1.0 / (a + (2 * m + 1));
    const V s = (a + m) * inverse;
    const V eq = (b - (m + 1)) * (x * (m + 1)) * inverse * r.p;  // e times r.q
    const V p = r.q + eq;
    return Quotient<V>{p, mul_add(mul_add(s, mul_add(y_plus_1, m, lambda_plus_1), m), p,
                                  s * ((a_plus_b + m) * x) * eq)};
  };
  const auto [p, q] = recur_down(select(taken, terms, 0.0), Quotient<V>{0.0, 1.0}, step);
  return select(taken, p / q, not_a_number);
}

template <Grade G, Lanes V>
NDFN_OUTLINED LaneTail<V> beta_lane_tail(const BetaLanes<V>& point, const BetaScale<V>& scale,
                                         const Mask<V>& active) {
  const auto& [a, b, x, y] = point;
  // lambda = a y - b x cancels beside the mean, so both products are in two parts.
  const Extended<V> ay = product_of<G>(y, a);
  const V lambda = residual(b, x.high, ay.high) + neg_mul_add(b, x.low, ay.low);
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
