// expit, log_expit and logit, in forms in which nothing overflows or cancels:
//
//   expit(x)       1 / (1 + t) with t = e^-x, and below -708 e^x itself
//   log_expit(x)   min(x, 0) - log1p(e^-|x|)
//   logit(p)       log(p / (1 - p)) as in kernel_divergence.hpp, with 1 - p in two parts
#pragma once

#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_logaddexp.hpp"
#include "math/families/information/kernel_divergence.hpp"
#include "math/families/information/kernel_f32.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::information {

struct Logistic {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x >= -moderate_exponent;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const auto reduced = reduce_exponent<G>(at_least(-x, negligible_exponent));
    return 1.0 / mul_add(exp_near_zero<G>(reduced.r), power_of_two(reduced.shifted), 1.0);
  }
};

struct LogOfLogistic {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x > -infinity;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return select(x < 0.0, x, V(-0.0)) - log1p_of_decay<G>(x);
  }
};

// The least p is that of PositiveRatio.
struct LogOdds {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return (p >= 0x1p-1021) & (p < 1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V p) {
    const Extended<V> q = ordered_sum(V(1.0), -p);
    const auto [e, w, scaling] = reduce_ratio(p, q.high);
    const V s = neg_mul_add(q.low, V::from_bits(scaling + bits_of_one), p - w) / (p + w);
    return log_of_ratio(e, s, s * s * polynomial<G, fits::log_ratio_series>(s * s));
  }
};

struct Expit
    : WithF32<F32Logistic, Kernel<1, Logistic, AtFullGrade<ExpBelow<-moderate_exponent>>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x < -saturated_exponent, 0.0);
  }
};

struct LogExpit : WithF32<F32LogOfLogistic, Kernel<1, LogOfLogistic>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == -infinity, -infinity);
  }
};

struct Logit : WithF32<F32LogOdds, Kernel<1, LogOdds>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V p) {
    return Edges<V>()
        .at(p == 0.0, -infinity)
        .at(p == 1.0, infinity)
        .undefined((p < 0.0) | (p > 1.0));
  }
};

}  // namespace ndfn::math::information
