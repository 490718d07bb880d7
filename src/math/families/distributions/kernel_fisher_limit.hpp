// The F distribution with one infinite parameter. If the other is 2 a, then a x has the gamma
// distribution where dfd is infinite, and a / x has it where dfn is.
#pragma once

#include "math/families/distributions/kernel_laws.hpp"

namespace ndfn::math::distributions {

// The rounding of a x is magnified by |a - a x|, which this bound on a keeps under 2^11 short of
// underflow.
template <Lanes V>
NDFN_LANE Mask<V> suits_fisher_limit(V dfn, V dfd) {
  const Mask<V> is_limit = (dfn == infinity) | (dfd == infinity);
  if (!any(is_limit)) return is_limit;
  const V a = lesser_of(dfn, dfd) * 0.5;
  return is_limit & (dfn > 0.0) & (dfd > 0.0) & (a >= 0.5) & (a < 256.0);
}

template <Grade G, Lanes V>
NDFN_LANE incomplete::LaneTail<V> tail_at_infinite_freedom(const double* table, V dfn, V dfd, V x,
                                                           Mask<V> active) {
  const V a = lesser_of(dfn, dfd) * 0.5;
  const Mask<V> keeps_order = dfn < dfd;
  incomplete::LaneTail<V> tail = incomplete::gamma_lane_tail<G>(
      table, incomplete::gamma_shape<G>(table, a), select(keeps_order, a * x, a / x), active);
  tail.is_upper = incomplete::agree<V>(tail.is_upper, keeps_order);
  return tail;
}

template <Side S>
struct FisherLimit : incomplete::UsesTables {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V dfn, V dfd, V x) {
    return suits_fisher_limit(dfn, dfd) & FisherLaw::is_ordinary(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V dfn, V dfd, V x) {
    return incomplete::decline_large_subnormal<40>(incomplete::mass_on<S>(
        tail_at_infinite_freedom<G>(table, dfn, dfd, x, covers(dfn, dfd, x))));
  }
};

struct FisherLimitQuantile : incomplete::UsesTables {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V dfn, V dfd, V p) {
    return suits_fisher_limit(dfn, dfd) & incomplete::suits_quantile(p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V dfn, V dfd, V p) {
    const V a = lesser_of(dfn, dfd) * 0.5;
    const Mask<V> keeps_order = dfd == infinity;
    incomplete::LaneGoal<V> goal = incomplete::lane_goal<Side::lower>(p);
    goal.is_upper = incomplete::agree<V>(goal.is_upper, keeps_order);
    const V root = incomplete::gamma_lane_root<G>(table, incomplete::gamma_shape<G>(table, a), goal,
                                                  covers(dfn, dfd, p));
    return select(keeps_order, root / a, a / root);
  }
};

}  // namespace ndfn::math::distributions
