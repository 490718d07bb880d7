// A function as a factor times an exponential, which is how the general methods give it. From that
// come its plain, scaled and logarithmic forms and their derivatives, all at full grade.
#pragma once

#include "math/core/log.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/modified_bessel/forms.hpp"
#include "math/kernel/kernel.hpp"
#include "math/precise/part.hpp"

namespace ndfn::math::modified_bessel {

// A loose bound that keeps x / 2 normal and v / x finite.
inline constexpr double least_x = 0x1p-900;

// f = factor e^exponent. A method declines a lane with a NaN factor.
template <Lanes V>
struct Scaled {
  V factor;
  Extended<V> exponent;
  V rate = 0.0;       // f' / f, in the argument that the method's Part names
  V rate_size = 0.0;  // of the terms whose sum is the rate
};

template <Lanes V>
NDFN_LANE Extended<V> sum_of(Extended<V> a, Extended<V> b) {
  const Extended<V> sum = exact_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

template <Lanes V>
NDFN_LANE Extended<V> negated(Extended<V> a) {
  return {-a.high, -a.low};
}

template <Lanes V>
NDFN_OUTLINED V joined(V factor, Extended<V> exponent) {
  return times_exp<Grade::full>(factor, exponent);
}

// b log(a), for a positive normal a.
template <Lanes V>
NDFN_OUTLINED Extended<V> log_of_power(V a, V b) {
  return product_of<Grade::full>(extended_log<Grade::full>(a), b);
}

// log(2^e (1 + f)) + exponent. The large terms are added first, so they may cancel.
template <Lanes V>
NDFN_LANE V log_of_scaled(V e, V f, Extended<V> exponent) {
  const V small = mul_add(e, constants::ln2_low, exponent.low);
  return mul_add(e, constants::ln2_high, exponent.high) +
         rounded<Grade::full>(log_near_one<Grade::full>(f, small));
}

// It is NaN unless the factor is positive and normal.
template <Lanes V>
NDFN_OUTLINED V log_of_scaled(V factor, Extended<V> exponent) {
  const ReducedLog<V> reduced = reduce_log(factor);
  return select(is_positive_normal(factor), log_of_scaled(reduced.e, reduced.f, exponent),
                V(not_a_number));
}

// a + b, declined where that is under `least` times a. A term whose exponent is lower by 400 is
// dropped, since no ratio of the methods' factors makes up for that.
template <Lanes V>
NDFN_OUTLINED Scaled<V> sum_of(const Scaled<V>& a, const Scaled<V>& b, V least) {
  const Extended<V> d = sum_of(b.exponent, negated(a.exponent));
  const Mask<V> b_leads = d.high > 0.0;
  const Mask<V> counts = abs(d.high) < 400.0;
  const Extended<V> fall = select_extended(b_leads, negated(d), d);
  const V weight = joined(select(counts, V(1.0), V(0.0)), fall);
  const V first = select(b_leads, a.factor * weight, a.factor);
  const V second = select(b_leads, b.factor, b.factor * weight);
  const V sum = select(abs(first + second) > least * abs(first), first + second, V(not_a_number));
  const V inverse = 1.0 / sum;
  const V share_a = first * inverse;
  const V share_b = second * inverse;
  return {sum, select_extended(b_leads, b.exponent, a.exponent),
          mul_add(share_a, a.rate, share_b * b.rate),
          mul_add(abs(share_a), a.rate_size, abs(share_b) * b.rate_size)};
}

// The value or the derivative. A rate is right to about 2^-50 of its size, so it may cancel by 8
// bits in x, by 18 in the order, and by 23 for float32. `amplitude` is that of the rate.
template <Form F, Part P, Lanes V>
NDFN_LANE Estimate<V> result_of(const Scaled<V>& f, V amplitude = 0.0) {
  if constexpr (P != Part::value) {
    constexpr double least = P == Part::in_variable ? 0x1p-8 : 0x1p-18;
    const V rate = select(abs(f.rate) + amplitude >= least * f.rate_size, f.rate, V(not_a_number));
    const V floor = select(abs(f.rate) >= 0x1p-23 * f.rate_size, V(0.0), V(infinity));
    if constexpr (F == Form::logarithm) {
      return {select(f.factor > 0.0, rate, V(not_a_number)), floor};
    } else {
      return {joined(f.factor * rate, f.exponent), floor};
    }
  } else if constexpr (F == Form::logarithm) {
    return {log_of_scaled(f.factor, f.exponent), floor_of(0x1p-42)};
  } else {
    return {joined(f.factor, f.exponent), 0.0};
  }
}

}  // namespace ndfn::math::modified_bessel
