// Derivatives whose formulas would cancel, or would cost many times the function.
//
//   log_ndtr         -30 <= x < 6   a table of the normal density over ndtr
//                    below          -x / (1 + gaussian_excess(-1 / x^2)) (DLMF 7.12.1)
//                    above          the density over 1 - q, with the tail q from the same series
//   dawsn            |x| < 20       a table of 1 - 2 x dawsn(x)
//                    beyond         -gaussian_excess(1 / (2 x^2))
//   erfcinv, ndtri                  tables on the grids of kernel_inverse.hpp, over the tails t
//
// A derivative's bound is looser than a value's, so the last two keep their function's grids.
#pragma once

#include "math/families/erf/kernel_distribution.hpp"
#include "math/families/erf/kernel_inverse.hpp"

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

struct DawsonDerivativePieces : DawsonPieces {
  static constexpr double error = 0x1p-32;
  static LongDouble value(LongDouble x) { return dawsn_derivative(x); }
};

struct LargeDawsonDerivative : LargeDawson {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V inverse = 1.0 / x;
    return -gaussian_excess(0.5 * inverse * inverse);
  }
};

struct DawsnDerivative : Kernel<1, Piecewise<DawsonDerivativePieces, Symmetry::even>,
                                AtFullGrade<LargeDawsonDerivative>> {};

struct CentralSlopePieces : CentralPieces<ErfScale> {
  static LongDouble value(LongDouble t) { return slope_times_tails(t); }
};

struct OuterSlopePieces : OuterPieces<ErfScale> {
  static LongDouble value(LongDouble w) { return slope_times_tails(std::exp(-w)); }
};

// The inverse's derivative over the size of erfcinv's, at the same tails.
template <class Of>
inline constexpr double slope_factor = std::is_same_v<Of, OfNdtr> ? 2 * std::numbers::sqrt2 : -1;

template <class Of>
struct CentralSlope : CentralInverse<Of, CentralSlopePieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V y) {
    const V t = at_most(Of::quantile(y).tails, 1 - 0x1p-53);
    return CentralSlope::template look_up<CentralSlopePieces, G>(table, t).value *
           slope_factor<Of> / t;
  }
};

template <class Of>
struct OuterSlope : OuterInverse<Of, OuterSlopePieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V y) {
    const V t = Of::quantile(y).tails;
    return OuterSlope::template look_up<OuterSlopePieces, G>(table, -log_of_normal<G>(t)).value *
           slope_factor<Of> / t;
  }
};

template <class Of>
struct InverseDerivative : Kernel<1, CentralSlope<Of>, AtFullGrade<OuterSlope<Of>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y) {
    const V t = Of::quantile(y).tails;
    return Edges<V>().at(t == 0.0, slope_factor<Of> * infinity).undefined(t < 0.0);
  }
};

struct ErfcinvDerivative : InverseDerivative<OfErfc> {};
struct NdtriDerivative : InverseDerivative<OfNdtr> {};

}  // namespace ndfn::math::erf
