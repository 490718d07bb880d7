// expit, log_expit and logit. Each is folded onto the side where nothing overflows or cancels:
//
//   expit(x)       (t or 1) / (1 + t), with t = e^-|x|
//   log_expit(x)   min(x, 0) - log1p(t)
//   logit(p)       +-log1p(|2 p - 1| / min(p, 1 - p)), whose parts are exact near 1/2
#pragma once

#include "math/elementary/logaddexp.hpp"
#include "math/elementary/regions.hpp"

namespace ndfn::math::information {

struct Logistic : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V t = exp_of_any<G>(-abs(x));
    const Extended<V> share{select(x < 0.0, t, V(1.0)), 0.0};
    return rounded<G>(quotient_of<G>(share, ordered_sum(V(1.0), t)));
  }
};

struct LogOfLogistic : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return select(x < 0.0, x, V(-0.0)) - log1p_of_decay<G>(x);
  }
};

struct LogOdds {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return (p >= 0x1p-1022) & (p < 1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V p) {
    const V lead = mul_sub(p, 2.0, 1.0);
    return copysign(log1p_of<G>(abs(lead) / select(p < 0.5, p, 1.0 - p)), lead);
  }
};

struct CertainOdds {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return (p == 0.0) | (p == 1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V p) {
    return copysign(V(infinity), p - 0.5);
  }
};

struct Expit : Kernel<1, Logistic> {};
struct LogExpit : Kernel<1, LogOfLogistic> {};
struct Logit : Kernel<1, LogOdds, CertainOdds> {};

}  // namespace ndfn::math::information
