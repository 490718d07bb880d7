// The last step of kernels whose result is a factor times an exponential.
#pragma once

#include "math/core/exp.hpp"

namespace ndfn::math {

// factor e^exponent, where the exponential alone may overflow or underflow.
template <Grade G, Lanes V>
NDFN_LANE V times_exp(V factor, const ReducedExponent<V>& exponent) {
  return scale_in_two_steps(factor * exp_near_zero<G>(exponent.r), exponent.shifted);
}

// The same for an exponent of any size.
template <Grade G, Lanes V>
NDFN_LANE V times_exp(V factor, Extended<V> exponent) {
  constexpr double limit = 1400;  // |k| <= 2020, which scale_in_two_steps allows
  const Extended<V> bounded = select_extended(
      abs(exponent.high) > limit, Extended<V>{copysign(V(limit), exponent.high), 0.0}, exponent);
  return times_exp<G>(factor, reduce_exponent<G>(bounded));
}

}  // namespace ndfn::math
