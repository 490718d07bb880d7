// The derivative of log_ndtr, which is the normal density over ndtr.
//
//   -30 <= x < 6   a table
//   below          -x / (1 + gaussian_excess(-1 / x^2)) (DLMF 7.12.1)
//   above          the density over 1 - q, where q is the upper tail, from the same series
#pragma once

#include "math/families/erf/kernel_distribution.hpp"

namespace ndfn::math::erf {

struct LogNdtrDerivativePieces {
  static constexpr Grid grid = even_grid(-30, 6, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return log_ndtr_derivative(x); }
};

struct LowerLogNdtrDerivative {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x < -30.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return -x / (1.0 + gaussian_excess(-1.0 / (x * x)));
  }
};

// At x = 6 the series is only within 2^-20, but q is under 2^-29.
struct UpperLogNdtrDerivative {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x >= 6.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V any_x) {
    constexpr double density_at_zero = std::numbers::inv_sqrtpi * NormalTail::scale;
    const V x = at_most(any_x, 2 * NormalTail::vanished);
    const V density = exp_of_any<G>(exact_product(-0.5 * x, x)) * density_at_zero;
    const V inverse = 1.0 / x;
    const V q = at_least(density, 0x1p-100) * inverse * (1.0 + gaussian_excess(-inverse * inverse));
    return density * (1.0 + q);
  }
};

struct LogNdtrDerivative
    : Kernel<1, Piecewise<LogNdtrDerivativePieces>, AtFullGrade<LowerLogNdtrDerivative>,
             AtFullGrade<UpperLogNdtrDerivative>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == -infinity, infinity).at(x == infinity, 0.0);
  }
};

}  // namespace ndfn::math::erf
