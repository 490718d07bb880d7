// Steps for kernels whose arguments or results reach the ends of the range of doubles.
#pragma once

#include "math/core/log.hpp"
#include "math/core/times_exp.hpp"
#include "math/kernel/edges.hpp"

namespace ndfn::math::gamma {

// For any finite x > 0, subnormal or not.
template <Grade G, Lanes V>
NDFN_LANE V log_of_positive(V x) {
  const Mask<V> is_subnormal = x < 0x1p-1022;
  const ReducedLog<V> reduced = reduce_log(x * select(is_subnormal, V(0x1p54), V(1.0)));
  return log_of_reduced<G>(reduced.e - select(is_subnormal, V(54.0), V(0.0)), reduced.f, V(0.0));
}

// A subnormal result must be within 2 ULP. A relative error of 1e-12 is half an ULP at 2^-1035.
template <Lanes V>
NDFN_LANE V decline_large_subnormal(V a) {
  return select((abs(a) < 0x1p-1022) & (abs(a) > 0x1p-1035), V(not_a_number), a);
}

// factor e^exponent, for a factor that is 0 or between 2^-900 and 2^900 in size. It declines other
// factors, and large subnormal results. A result under e^-747 is made from a factor of 0, since a
// product that underflows is slow.
template <Lanes V>
NDFN_LANE V scaled_by_exp(V factor, Extended<V> exponent) {
  const V size = abs(factor);
  const V rough_log = mul_add(reduce_log(size).e, constants::ln2_high, exponent.high);
  const V kept = factor * select(rough_log < -747.0, V(0.0), V(1.0));
  const Mask<V> is_in_range = ((size > 0x1p-900) & (size < 0x1p900)) | (size == 0.0);
  return select(is_in_range, decline_large_subnormal(times_exp<Grade::full>(kept, exponent)),
                V(not_a_number));
}

// A pole of the gamma function other than 0, or -inf.
template <Lanes V>
NDFN_LANE Mask<V> is_negative_whole(V x) {
  return (x < 0.0) & (x == rint(x));
}

// The edges that a derivative takes from its function.
template <Lanes V>
NDFN_LANE Edges<V> undefined_part(const Edges<V>& edges) {
  return Edges<V>().undefined(edges.settled & is_nan(edges.value));
}

}  // namespace ndfn::math::gamma
