// I_x(a, b) and its complement I_y(b, a), where y = 1 - x (DLMF 8.17.4). The tail that is computed
// is the one on x's side of a point beside the mean. For the lower, the first row that applies:
//
//   a < 1/8                          log I, which gives both (kernel_small_shape.hpp)
//   large a and b, beside the mean   the uniform expansion (kernel_uniform.hpp)
//   elsewhere                        x^a y^b / B(a, b) times a continued fraction
//   (kernel_ratio.hpp)
//
// Both x and y come in two parts, since the powers multiply their errors by a and b.
#pragma once

#include "math/families/incomplete/kernel_small_shape.hpp"
#include "math/families/incomplete/kernel_uniform.hpp"

namespace ndfn::math::incomplete {

template <Lanes V>
struct BetaPlace {
  Extended<V> x;
  Extended<V> y;
};

// The place with x / y = u / v, so that x = u / (u + v) and y = v / (u + v).
template <Grade G, Lanes V>
NDFN_OUTLINED BetaPlace<V> place_of_odds(const Extended<V>& u, const V& v) {
  const Extended<V> sum = exact_sum(u.high, v);
  const Extended<V> total{sum.high, sum.low + u.low};
  return {quotient_of<G>(u, total), quotient_of<G>(Extended<V>{v, 0.0}, total)};
}

// Within these bounds x and y are so far from underflow that their low parts lose nothing to it.
template <Lanes V>
NDFN_LANE Mask<V> suits_odds(V odds) {
  return (odds > 0x1p-900) & (odds < 0x1p900);
}

// The tails change over at x / y = seam_weight(a, b) / seam_weight(b, a). At the mean itself the
// fraction would be endless for a small shape. Moving further from it shortens the fraction, and
// costs the complement a bit that only the working range cannot spare.
template <Lanes V>
NDFN_LANE V seam_weight(V a, V b) {
  return select(b > 32.0, a + 1.0, at_least(a, 1));
}

// Whether the upper tail is the one computed at x / y = u / v.
template <Lanes V>
NDFN_LANE Mask<V> is_past_seam(V a, V b, V u, V v) {
  return seam_weight(a, b) * v < seam_weight(b, a) * u;
}

// By Stirling's formula, 1 / B(a, b) = factor exp(delta) inverse_x0^a inverse_y0^b, where the mean
// is at x0 = a / (a + b) and y0 = b / (a + b).
template <Lanes V>
struct BetaShapes {
  V a;
  V b;
  Extended<V> inverse_x0;
  Extended<V> inverse_y0;
  V nu;      // a b / (a + b)
  V delta;   // the Stirling error of a + b, less those of a and b
  V factor;  // sqrt(nu / (2 pi))
};

template <Grade G, Lanes V>
NDFN_OUTLINED V beta_delta(const double* table, const V& a, const V& b) {
  return stirling_error_of<G>(table, a + b) - stirling_error_of<G>(table, a) -
         stirling_error_of<G>(table, b);
}

template <Grade G, Lanes V>
NDFN_OUTLINED BetaShapes<V> beta_shapes(const V& a, const V& b, const V& delta) {
  const Extended<V> sum = exact_sum(a, b);
  const V nu = a * b / sum.high;
  return {
      a,  b,     quotient_of<G>(sum, Extended<V>{a, 0.0}), quotient_of<G>(sum, Extended<V>{b, 0.0}),
      nu, delta, sqrt(nu * (std::numbers::inv_pi / 2))};
}

template <Lanes V>
NDFN_LANE Extended<V> extended_product(Extended<V> a, Extended<V> b) {
  const Extended<V> product = product_of<Grade::full>(a, b.high);
  return {product.high, mul_add(a.high, b.low, product.low)};
}

// x^a y^b / B(a, b) = factor exp(a log(x / x0) + b log(y / y0) + delta). Single grade takes from
// that exponent a (x / x0 - 1) + b (y / y0 - 1), which is 0.
template <Grade G, Lanes V>
NDFN_OUTLINED Scaled<V> beta_density(const BetaShapes<V>& shapes, const BetaPlace<V>& place) {
  if constexpr (G == Grade::single) {
    const V rest = add_log_defect(shapes.b, place.y.high * shapes.inverse_y0.high, shapes.delta);
    return {{add_log_defect(shapes.a, place.x.high * shapes.inverse_x0.high, rest), 0.0},
            shapes.factor};
  } else {
    const Extended<V> rest = add_log_power(shapes.b, extended_product(place.y, shapes.inverse_y0),
                                           Extended<V>{shapes.delta, 0.0});
    return {add_log_power(shapes.a, extended_product(place.x, shapes.inverse_x0), rest),
            shapes.factor};
  }
}

// lambda = a y - b x cancels beside the mean, so both products are in two parts.
template <Grade G, Lanes V>
NDFN_LANE V beta_lambda(const BetaShapes<V>& shapes, const BetaPlace<V>& place) {
  const Extended<V> ay = product_of<G>(place.y, shapes.a);
  return residual(shapes.b, place.x.high, ay.high) + neg_mul_add(shapes.b, place.x.low, ay.low);
}

template <class T, class M>
NDFN_LANE Pair<T> swapped_if(M mask, T first, T second) {
  return {select(mask, second, first), select(mask, first, second)};
}

// The whole map. The ratio is NaN in the lanes that are not active.
template <Grade G, Lanes V>
NDFN_OUTLINED LaneTail<V> beta_lane_tail(const double* table, const BetaShapes<V>& shapes,
                                         const BetaPlace<V>& place, const Mask<V>& active) {
  const V lambda = beta_lambda<G>(shapes, place);
  const Mask<V> is_upper = is_past_seam(shapes.a, shapes.b, place.x.high, place.y.high);
  const auto [a, b] = swapped_if(is_upper, shapes.a, shapes.b);
  const auto [x, y] = swapped_if(is_upper, rounded<G>(place.x), rounded<G>(place.y));
  const Mask<V> is_small = active & (a < small_shape);
  const Mask<V> is_uniform = active & suits_uniform(shapes.nu, lambda);
  const Mask<V> is_summed = active & !(is_small | is_uniform);
  LaneTail<V> tail =
      !any(is_summed)
          ? no_tail<V>()
          : LaneTail<V>{
                beta_density<G>(shapes, place),
                select(is_summed,
                       fraction_ratio<G>(a, b, x, y, select(is_upper, -lambda, lambda), is_summed),
                       not_a_number),
                lambda, is_upper};
  if (any(is_uniform)) {
    replace_where<V>(is_uniform,
                     uniform_tail(uniform_ratio<G>(table, shapes.a, shapes.b, lambda), lambda,
                                  shapes.factor, shapes.delta),
                     tail);
  }
  if (any(is_small)) {
    const V log_leading = mul_add(a, logarithm(x), log_leading_factor(table, a, b));
    const V sum = small_shape_sum<G>(a, x, b * x, is_small);
    replace_where<V>(is_small,
                     small_shape_tail(a, log_leading, sum, b * log_one_plus(-x), lambda, is_upper),
                     tail);
  }
  return tail;
}

}  // namespace ndfn::math::incomplete
