// The exponential for f32 regions: e^x = 2^k (1 + r + r^2 p(r)), as in core/exp.hpp.
#pragma once

#include "math/core/coefficients.hpp"
#include "math/core/f32/parts.hpp"

namespace ndfn::math {

// Up to this size of x, e^x and 2^k are normal floats, since e^87 = 2^125.5.
inline constexpr int f32_exponent = 87;

// Adding this rounds to a whole k, and leaves the exponent field of 2^k in the low bits.
inline constexpr double f32_exponent_shift = f32_rounding_shift + 127;

// scale (1 + linear + rest), within 2^-25.5. The rest may be a thirteenth of the sum.
template <Lanes V>
struct F32Exp {
  V scale;
  V linear;
  V rest;

  [[nodiscard]] NDFN_LANE Extended<V> unscaled() const {
    const Extended<V> sum = ordered_sum(V(1.0), linear);
    return {sum.high, sum.low + rest};
  }
  [[nodiscard]] NDFN_LANE V value() const { return rounded<Grade::full>(unscaled()) * scale; }
};

// x = k log(2) + r.
template <Lanes V>
struct F32Exponent {
  V shifted;  // k + f32_exponent_shift
  Extended<V> r;
};

// For |x| <= f32_exponent. An argument in two parts has a low part under 2^-16.
template <Lanes V, class... Low>
NDFN_LANE F32Exponent<V> reduce_f32_exponent(V x, Low... low) {
  const V shifted = mul_add(x, constants::log2e_high, f32_exponent_shift);
  const V k = shifted - f32_exponent_shift;
  const V high = neg_mul_add(k, constants::f32_ln2_high, x);
  if constexpr (sizeof...(Low) == 0) {
    return {shifted, {high, k * -constants::f32_ln2_low}};
  } else {
    return {shifted, {high, neg_mul_add(k, constants::f32_ln2_low, low...)}};
  }
}

template <Lanes V>
NDFN_LANE F32Exp<V> f32_exp(F32Exponent<V> x) {
  const V sum = x.r.high + x.r.low;
  return {V::from_bits(bits_of(x.shifted) << 23), x.r.high,
          mul_add(sum * sum, polynomial<Grade::single, fits::exp_series>(sum), x.r.low)};
}

template <Lanes V, class... Low>
NDFN_LANE F32Exp<V> f32_exp(V x, Low... low) {
  return f32_exp(reduce_f32_exponent(x, low...));
}

// The product without e's scale. The factor's low part may be a tenth of it.
template <Lanes V>
NDFN_LANE V unscaled_product(F32Exp<V> e, Extended<V> factor) {
  const auto [high, low] = e.unscaled();
  return mul_add(high, factor.high, mul_add(high, factor.low, low * (factor.high + factor.low)));
}

}  // namespace ndfn::math
