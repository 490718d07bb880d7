// The derivatives of e^-|x| I_0(x) and e^-|x| I_1(x), whose recurrences cancel by 2 |x|.
//
//   0 < |x| < 52   a table
//   beyond         Hankel's expansion, term by term
#pragma once

#include "math/families/modified_bessel/kernel_order01.hpp"

namespace ndfn::math::modified_bessel {

// By DLMF 10.29.2, continued smoothly across 0. That of order 1 has a zero near 1.55.
template <int Order>
struct ScaledIDerivativePieces : ScaledIPieces<Order> {
  static constexpr double error = 0x1p-32;
  static LongDouble value(LongDouble x) {
    const LongDouble i0 = ScaledIPieces<0>::value(x);
    const LongDouble i1_over_x = ScaledIPieces<1>::value(x);
    return Order == 0 ? x * i1_over_x - i0 : i0 - (1 + x) * i1_over_x;
  }
};

template <int Order>
struct TabledScaledIDerivative
    : Piecewise<ScaledIDerivativePieces<Order>, Order == 0 ? Symmetry::odd : Symmetry::even> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_on_grid<ScaledIPieces<Order>>(abs(x)) & (abs(x) > 0.0);
  }
};

// The term in x^-(k + 1/2) is multiplied by -(k + 1/2) / x, and its error no more than twelvefold.
template <int Order>
inline constexpr auto hankel_derivative_series = [] {
  auto series = hankel_series<Kind::i, Order>.full;
  for (int k = 0; k < 11; ++k) series.coefficients[k] *= -(k + 0.5);
  return series;
}();

template <int Order>
struct HankelDerivative {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (abs(x) >= 52.0) & (abs(x) < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V inverse = 1.0 / abs(x);
    const V series = polynomial<Grade::full, hankel_derivative_series<Order>>(inverse);
    const V value = series * sqrt(inverse * (std::numbers::inv_pi / 2)) * inverse;
    return Order == 0 ? negate_by(value, x) : value;
  }
};

template <int Order>
struct ScaledIDerivative : Kernel<1, TabledScaledIDerivative<Order>, HankelDerivative<Order>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    const V zero = Order == 0 ? negate_by(V(0.0), x) : V(0.0);
    return Edges<V>().at(abs(x) == infinity, zero).at(x == 0.0, Order == 0 ? zero : V(0.5));
  }
};

struct I0eDerivative : ScaledIDerivative<0> {};
struct I1eDerivative : ScaledIDerivative<1> {};

}  // namespace ndfn::math::modified_bessel
