// The logarithm of a tail of the beta distribution, in the regions of kernel_beta_regions.hpp. The
// tail that is computed is a density times a ratio, whose logarithms are added. The other tail's
// is log1p of its negative.
#pragma once

#include "math/families/incomplete/kernel_derivative_regions.hpp"
#include "math/precise/part.hpp"

namespace ndfn::math::incomplete {

// What a kernel gives for the tail on side S.
template <Side S>
struct LogOfTail {
  template <Lanes V>
  static NDFN_LANE V of(const LaneTail<V>& tail, V /*variable*/) {
    return LogMass<S>::of(tail);
  }

  // From the logarithm of the tail that `is_upper` tells.
  template <Lanes V>
  static NDFN_LANE V of_log(V log_mass, Mask<V> is_upper, V /*variable*/) {
    return select(S == Side::upper ? is_upper : !is_upper, log_mass,
                  LogMass<Side::upper>::of_log_lower(log_mass));
  }

  // Its derivative, where that of the lower tail is `factor` times the density.
  template <Lanes V>
  static NDFN_LANE V derivative(V factor, const LaneTail<V>& tail, V /*variable*/) {
    return times_hazard<S>(factor, tail);
  }
};

template <class Law, class Result>
struct LogBetaRegion : BetaRegion<Law, Side::lower> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V delta, V first, V second, V variable) {
    const BetaShapes<V> shapes = shapes_of<Law, G>(first, second, delta);
    const LaneTail<V> tail =
        beta_lane_tail<G>(table, shapes, Law::template place<G>(first, second, variable),
                          LogBetaRegion::covers(first, second, variable));
    return Result::of(tail, variable);
  }
};

template <class Law, class Result>
struct LogSmallBetaRegion : SmallBetaRegion<Law, Side::lower> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* /*table*/, const Pair<V>& log_factors, V first,
                              V second, V variable) {
    Mask<V> is_upper = first < 0.0;
    const V own = SmallBetaRegion<Law, Side::lower>::template log_mass<G>(
        log_factors, first, second, variable, is_upper);
    return Result::of_log(own, is_upper, variable);
  }
};

template <class Law, class Result, Part P>
struct LogBetaDerivative : OverBetaShapes<Law, UsesDerivativeTables> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V delta, V first, V second, V variable) {
    const BetaShapes<V> shapes = shapes_of<Law, G>(first, second, delta);
    const BetaPlace<V> place = Law::template place<G>(first, second, variable);
    const Mask<V> active = LogBetaDerivative::covers(first, second, variable);
    V factor = 0.0;
    if constexpr (P == Part::in_variable) {
      factor = 1.0 / Law::in_log_odds(variable);
    } else {
      factor = law_in_shape<Law, P == Part::in_parameter>(table, shapes, place, active);
    }
    return Result::derivative(factor, beta_lane_tail<G>(table, shapes, place, active), variable);
  }
};

// From those of a tail, which are 0, 1 or NaN.
template <Lanes V>
NDFN_LANE Edges<V> log_of_edges(Edges<V> edges) {
  return {select(edges.value == 0.0, V(-infinity), edges.value - 1.0), edges.settled};
}

template <Side S>
struct LogBetaKernel : Kernel<3, LogBetaRegion<BetaLaw, LogOfTail<S>>,
                              AtFullGrade<LogSmallBetaRegion<BetaLaw, LogOfTail<S>>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V x) {
    return log_of_edges(beta_edges<S>(a, b, x));
  }
};

template <Side S, Part P>
using LogBetaDerivativeKernel =
    InnerDerivativeOf<LogBetaKernel<S>, LogBetaDerivative<BetaLaw, LogOfTail<S>, P>>;

}  // namespace ndfn::math::incomplete
