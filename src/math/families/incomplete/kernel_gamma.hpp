// P(a, x) and Q(a, x). One of them is x^a exp(-x) / Gamma(a) times a ratio, and the other is its
// complement. The first row that applies:
//
//   a < 1/8, x < 1            log P, which gives both (kernel_small_shape.hpp)
//   large a, beside the mean  the smaller, by the uniform expansion (kernel_uniform.hpp)
//   x >= max(a, 1)            Q, by Legendre's continued fraction (kernel_ratio.hpp)
//   a < 256                   P, by its series
//   elsewhere                 P, as the limit of the beta distribution's continued fraction
//
// The series' terms decrease from the first where x < a + 1, and Legendre's fraction grows as 1 / x
// for a small x.
#pragma once

#include "math/families/incomplete/kernel_small_shape.hpp"
#include "math/families/incomplete/kernel_uniform.hpp"

namespace ndfn::math::incomplete {

// This limits the series to 148 terms.
inline constexpr double series_shape = 256;

// The least x keeps x / a and its low part normal. At the greatest, the denominator of Legendre's
// fraction is about x^8 = 2^800.
template <Lanes V>
NDFN_LANE Mask<V> suits_gamma_kernel(V a, V x) {
  return suits_shape(a) & (x >= 0x1p-900) & (x < 0x1p100);
}

template <Lanes V>
NDFN_LANE Mask<V> is_past_series(V a, V x) {
  return (x >= a) & (x >= 1.0);
}

// By Stirling's formula, the density's peak is a^a exp(-a) / Gamma(a) = factor exp(-delta).
template <Lanes V>
struct GammaShape {
  V a;
  V delta;   // the Stirling error of a
  V factor;  // sqrt(a / (2 pi))
};

template <Grade G, Lanes V>
NDFN_LANE GammaShape<V> gamma_shape(const double* table, V a) {
  return {a, stirling_error_of<G>(table, a), sqrt(a * (std::numbers::inv_pi / 2))};
}

// x^a exp(-x) / Gamma(a) = factor exp(a log(x / a) + (a - x) - delta).
template <Grade G, Lanes V>
NDFN_OUTLINED Scaled<V> gamma_density(const GammaShape<V>& shape, const V& x) {
  const V a = shape.a;
  if constexpr (G == Grade::single) {
    return {{add_log_defect(a, x / a, -shape.delta), 0.0}, shape.factor};
  } else {
    const Extended<V> a_minus_x = exact_sum(a, -x);
    const Extended<V> rest = exact_sum(a_minus_x.high, -shape.delta);
    return {add_log_power(a, quotient_of<G>(Extended<V>{x, 0.0}, Extended<V>{a, 0.0}),
                          Extended<V>{rest.high, rest.low + a_minus_x.low}),
            shape.factor};
  }
}

// The ratio by the last three rows of the map.
template <Grade G, class T, Lanes V>
NDFN_LANE T gamma_ratio(T a, V x, Mask<V> active) {
  constexpr double huge_b = 0x1p120;  // The ratio differs from its limit by about a / b.
  const Mask<V> is_upper = active & is_past_series(value_of(a), x);
  const Mask<V> by_series = active & (!is_upper) & (value_of(a) < series_shape);
  const Mask<V> by_fraction = active & !(is_upper | by_series);
  T ratio(not_a_number);
  if (any(is_upper)) ratio = select(is_upper, legendre_ratio<G>(a, x, is_upper), ratio);
  if (any(by_series)) ratio = select(by_series, series_ratio<G>(a, x, by_series), ratio);
  if (any(by_fraction)) {
    const T limit = fraction_ratio<G>(a, T(huge_b), x * (1 / huge_b), V(1.0), a - x, by_fraction);
    ratio = select(by_fraction, limit, ratio);
  }
  return ratio;
}

// The whole map. The ratio is NaN in the lanes that are not wanted, or that suit no row.
template <Grade G, Lanes V>
NDFN_OUTLINED LaneTail<V> gamma_lane_tail(const double* table, const GammaShape<V>& shape,
                                          const V& x, const Mask<V>& wanted) {
  const V a = shape.a;
  const V lambda = a - x;
  const Mask<V> active = wanted & suits_gamma_kernel(a, x);
  const Mask<V> is_small = active & (a < small_shape) & (x < 1.0);
  const Mask<V> is_uniform = active & suits_uniform(a, lambda);
  const Mask<V> is_summed = active & !(is_small | is_uniform);
  LaneTail<V> tail = !any(is_summed)
                         ? no_tail<V>()
                         : LaneTail<V>{gamma_density<G>(shape, x), gamma_ratio<G>(a, x, is_summed),
                                       lambda, is_past_series(a, x)};
  if (any(is_uniform)) {
    replace_where<V>(
        is_uniform,
        uniform_tail(uniform_ratio<G>(table, a, lambda), lambda, shape.factor, -shape.delta), tail);
  }
  if (any(is_small)) {
    const V log_leading = mul_sub(a, logarithm(x), log_factorial(table, a));
    const V sum = small_shape_sum<G>(a, V(0.0), x, is_small);
    replace_where<V>(is_small, small_shape_tail(a, log_leading, sum, -x, lambda, !is_small), tail);
  }
  return tail;
}

}  // namespace ndfn::math::incomplete
