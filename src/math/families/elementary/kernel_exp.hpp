// exp, exp2, exp10 and expm1, by the method of core/exp.hpp.
//
//   a normal result   one multiplication by 2^k
//   beyond            kernel_any_power.hpp, which gives subnormal numbers, 0 and inf
//
// Both give a normal result the same bits, so one region has both and chooses for all its lanes.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32_exp.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::elementary {

struct NaturalExp : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    if (!any(abs(x) > moderate_exponent)) return exp_of_moderate<G>(x);
    const auto reduced = reduce_exponent<G>(within(x, saturated_exponent));
    return times_any_power(exp_near_zero<G>(reduced.r), reduced.shifted, exponent_shift);
  }
};

// 2^x = 2^k 2^r, with k whole and |r| <= 1/2. Up to |x| = 1021 the result is a normal number, and
// from 1080 on it is 0 or inf.
struct BinaryExp : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const bool is_far = any(abs(x) > 1021.0);
    if (is_far) x = within(x, 1080);
    const V shifted = x + exponent_shift;
    const V r = x - (shifted - exponent_shift);
    const V u = mul_add(r, polynomial<G, fits::exp2_series>(r), 1.0);
    if (is_far) return times_any_power(u, shifted, exponent_shift);
    return u * power_of_two(shifted);
  }
};

// e^x for any x. A result that is a double is exact.
template <Grade G, Lanes V>
NDFN_LANE V exp_of_sum(Extended<V> x) {
  const bool is_far = any(abs(x.high) > moderate_exponent);
  if (is_far)
    x = {within(x.high, saturated_exponent), select(abs(x.high) < saturated_exponent, x.low, 0.0)};
  const auto reduced = reduce_exponent<G>(x);
  const V u = exp_near_zero<G>(reduced);
  if (is_far) return times_any_power(u, reduced.shifted, exponent_shift);
  return u * power_of_two(reduced.shifted);
}

struct DecimalExp : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exp_of_sum<G>(product_of<G>(Extended<V>{constants::ln10_high, constants::ln10_low}, x));
  }
};

struct ModerateExpm1 {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x <= moderate_exponent;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return copysign(expm1_of<G>(x), x);
  }
};

struct LargeExpm1 : CoversAbove<moderate_exponent> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exp_of_any<G>(x);
  }
};

struct Exp : WithF32<F32Exponential<F32NaturalBase>, Kernel<1, NaturalExp>> {};
struct Exp2 : WithF32<F32Exponential<F32BinaryBase>, Kernel<1, BinaryExp>> {};
struct Exp10 : WithF32<F32Exponential<F32DecimalBase>, Kernel<1, DecimalExp>> {};

// e^89 is over 2^128, where floats end.
struct Expm1
    : WithF32<WithLimits<F32Expm1, 89>, Kernel<1, ModerateExpm1, AtFullGrade<LargeExpm1>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x > saturated_exponent, infinity);
  }
};

}  // namespace ndfn::math::elementary
