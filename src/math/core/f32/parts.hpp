// Sums and products of floats in two parts, beyond those of core/extended.hpp.
#pragma once

#include "math/core/extended.hpp"

namespace ndfn::math {

// The `rounding_shift` of float lanes, for numbers under 2^22.
inline constexpr double f32_rounding_shift = 0x1.8p23;

// What a constant loses when float lanes round it.
NDFN_LANE constexpr double lost_in_float(double constant) {
  return constant - static_cast<float>(constant);
}

template <Lanes V>
NDFN_LANE Extended<V> f32_product(V x, double constant) {
  return product_of<Grade::full>(Extended<V>{constant, lost_in_float(constant)}, x);
}

// Whether the two parts of a product with this size keep clear of subnormal numbers.
template <Lanes V>
NDFN_LANE Mask<V> is_safe_factor(V size) {
  return (size >= 0x1p-100) | (size == 0.0);
}

// (a + b c) + rest. The bracket may cancel by a bit or two.
template <Lanes V>
NDFN_LANE Extended<V> plus_product(V a, V b, V c, V rest) {
  const V leading = mul_add(b, c, a);
  return {leading, mul_add(b, c, a - leading) + rest};
}

}  // namespace ndfn::math
