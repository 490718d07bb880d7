// The exponential for other kernels: e^x = 2^k e^r, with k whole and |r| <= log(2) / 2, and a
// polynomial for e^r. An argument is a V, or an Extended<V> where its rounding would show.
//
// At full grade the results are within about 1 ULP. At single grade exp is within 2^-28 and expm1
// within 2^-30, relative. NaN gives NaN.
#pragma once

#include "math/core/coefficients.hpp"
#include "math/core/extended.hpp"

namespace ndfn::math {

// Up to this size of x, |k| <= 1021, so 2^k and 2^-k are normal numbers even when halved.
inline constexpr int moderate_exponent = 708;
// From this size of x on, e^x is 0 or infinite, since e^750 > 2^1082.
inline constexpr double saturated_exponent = 750;
// Below this, e^x is under 2^-57 and does not count beside 1.
inline constexpr double negligible_exponent = -40;

// Adding this rounds to a whole k, and leaves the exponent field of 2^k in the low bits.
inline constexpr double exponent_shift = rounding_shift + 1023;

template <Lanes V>
NDFN_LANE V power_of_two(V shifted) {
  return V::from_bits(bits_of(shifted) << 52);
}

// a 2^k for |k| < 2040, in two steps so that it may overflow or become subnormal.
template <Lanes V>
NDFN_LANE V scale_in_two_steps(V a, V shifted) {
  const V half = mul_add(shifted - exponent_shift, 0.5, exponent_shift);
  return a * power_of_two(half) * power_of_two((shifted - half) + exponent_shift);
}

template <Lanes V>
struct ReducedExponent {
  V shifted;  // k + exponent_shift
  V r;
  Extended<V> parts;  // of r before its rounding
};

template <Grade G, Lanes V>
NDFN_LANE ReducedExponent<V> reduce_exponent(V x) {
  const V shifted = mul_add(x, constants::log2e_high, exponent_shift);
  const V k = shifted - exponent_shift;
  if constexpr (G == Grade::single) {
    const V r = neg_mul_add(k, constants::ln2_high + constants::ln2_low, x);
    return {shifted, r, {r, 0.0}};
  }
  const V high = neg_mul_add(k, constants::ln2_high, x);
  return {shifted, neg_mul_add(k, constants::ln2_low, high), {high, k * -constants::ln2_low}};
}

template <Grade G, Lanes V>
NDFN_LANE ReducedExponent<V> reduce_exponent(Extended<V> x) {
  const ReducedExponent<V> reduced = reduce_exponent<G>(x.high);
  if constexpr (G == Grade::single) return reduced;
  const V low = reduced.parts.low + x.low;
  return {reduced.shifted, reduced.parts.high + low, {reduced.parts.high, low}};
}

template <Grade G, Lanes V>
NDFN_LANE V exp_near_zero(V r) {
  return mul_add(mul_add(polynomial<G, fits::exp_series>(r), r, 1.0), r, 1.0);
}

// Its error before the last rounding is under half an ULP, so a result that is a double is exact.
template <Grade G, Lanes V>
NDFN_LANE V exp_near_zero(const ReducedExponent<V>& x) {
  if constexpr (G == Grade::single) return exp_near_zero<G>(x.r);
  const Extended<V> linear = ordered_sum(V(1.0), x.parts.high);
  return linear.high +
         mul_add(x.r * x.r, polynomial<G, fits::exp_series>(x.r), linear.low + x.parts.low);
}

// For |x| <= moderate_exponent.
template <Grade G, Lanes V>
NDFN_LANE V exp_of_moderate(V x) {
  const ReducedExponent<V> reduced = reduce_exponent<G>(x);
  return exp_near_zero<G>(reduced.r) * power_of_two(reduced.shifted);
}

// A product that underflows is many times slower on Intel's processors than one with 0.
template <Grade G, Lanes V>
NDFN_LANE V exp_of_saturated(V x, const ReducedExponent<V>& reduced) {
  return scale_in_two_steps(select(x < -saturated_exponent, V(0.0), exp_near_zero<G>(reduced)),
                            reduced.shifted);
}

template <Grade G, Lanes V>
NDFN_LANE V exp_of_any(Extended<V> x) {
  const Extended<V> limit{copysign(V(saturated_exponent), x.high), 0.0};
  return exp_of_saturated<G>(
      x.high, reduce_exponent<G>(select_extended(abs(x.high) > saturated_exponent, limit, x)));
}

template <Grade G, Lanes V>
NDFN_LANE V exp_of_any(V x) {
  return exp_of_saturated<G>(
      x, reduce_exponent<G>(at_least(at_most(x, saturated_exponent), -saturated_exponent)));
}

// e^x - 1 = (2^k - 1) + 2^k (e^r - 1). The high part holds the terms that can cancel; the low part
// may be a fifth of it, and is 0 at single grade.
template <Grade G, Lanes V>
NDFN_LANE Extended<V> expm1_parts(const ReducedExponent<V>& x) {
  const V scale = power_of_two(x.shifted);
  const V series = polynomial<G, fits::expm1_series>(x.r);
  if constexpr (G == Grade::single) {
    return {mul_add(scale, mul_add(x.r * x.r, series, x.r), scale - 1.0), 0.0};
  }
  return {mul_add(scale, x.parts.high, scale - 1.0),
          scale * mul_add(x.r * x.r, series, x.parts.low)};
}

// For x <= moderate_exponent, -inf included. A zero loses its sign.
template <Grade G, Lanes V>
NDFN_LANE V expm1_of(Extended<V> x) {
  const Extended<V> bounded =
      select_extended(x.high < negligible_exponent, Extended<V>{negligible_exponent, 0.0}, x);
  return rounded<G>(expm1_parts<G>(reduce_exponent<G>(bounded)));
}

template <Grade G, Lanes V>
NDFN_LANE V expm1_of(V x) {
  return rounded<G>(expm1_parts<G>(reduce_exponent<G>(at_least(x, negligible_exponent))));
}

}  // namespace ndfn::math
