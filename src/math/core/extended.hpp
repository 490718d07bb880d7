// Numbers held as the sum of two doubles, and the error-free sums and products that make them
// (Dekker, 1971). "Exact" holds while nothing overflows or underflows; overflow gives NaN or an
// infinity in the low part.
//
// The operations that take a grade work in plain doubles at Grade::single, where the low part is 0.
#pragma once

#include <cstdint>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

template <Lanes V>
struct Extended {
  V high;
  V low;
};

template <Grade G, Lanes V>
NDFN_LANE V rounded(Extended<V> a) {
  return G == Grade::single ? a.high : a.high + a.low;
}

template <Lanes V>
NDFN_LANE Extended<V> select_extended(Mask<V> mask, Extended<V> a, Extended<V> b) {
  return {select(mask, a.high, b.high), select(mask, a.low, b.low)};
}

template <Lanes V>
NDFN_LANE Extended<V> exact_sum(V a, V b) {
  const V sum = a + b;
  const V from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

// Exact if |a| >= |b| or a is 0.
template <Lanes V>
NDFN_LANE Extended<V> ordered_sum(V a, V b) {
  const V sum = a + b;
  return {sum, (a - sum) + b};
}

// Two halves of 26 bits, whose products are exact.
template <Lanes V>
NDFN_LANE Extended<V> halves_of(V a) {
  constexpr std::uint64_t unit = std::uint64_t{1} << 27;
  const V high = V::from_bits((bits_of(a) + unit / 2) & ~(unit - 1));
  return {high, a - high};
}

template <Lanes V>
NDFN_LANE Extended<V> exact_product(V a, V b) {
  const V product = a * b;
  if constexpr (V::fused) {
    return {product, mul_sub(a, b, product)};
  } else {
    const Extended<V> x = halves_of(a);
    const Extended<V> y = halves_of(b);
    return {product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
  }
}

// c - a b. Where the two cancel it is rounded once, even without a fused multiply-add.
template <Lanes V>
NDFN_LANE V residual(V a, V b, V c) {
  if constexpr (V::fused) {
    return neg_mul_add(a, b, c);
  } else {
    const Extended<V> product = exact_product(a, b);
    return (c - product.high) - product.low;
  }
}

template <Grade G, Lanes V>
NDFN_LANE Extended<V> product_of(Extended<V> a, V b) {
  if constexpr (G == Grade::single) return {a.high * b, 0.0};
  const Extended<V> product = exact_product(a.high, b);
  return {product.high, mul_add(a.low, b, product.low)};
}

// a b as one number. Only the low part's product is rounded before the sum.
template <Lanes V>
NDFN_LANE V rounded_product(Extended<V> a, V b) {
  return mul_add(a.high, b, a.low * b);
}

// a / b. 1 / b must be a normal number, and b.low no more than a few ULP of b.high.
template <Grade G, Lanes V>
NDFN_LANE Extended<V> quotient_of(Extended<V> a, Extended<V> b) {
  if constexpr (G == Grade::single) return {a.high / b.high, 0.0};
  const V inverse = 1.0 / b.high;
  const V quotient = a.high * inverse;
  return {quotient,
          (residual(quotient, b.high, a.high) + neg_mul_add(quotient, b.low, a.low)) * inverse};
}

// sqrt(a), for a of 0 or above 2^-900. The tiny term in the divisor avoids 0 / 0.
template <Lanes V>
NDFN_LANE Extended<V> root_of(Extended<V> a) {
  const V root = sqrt(a.high);
  return {root, (residual(root, root, a.high) + a.low) / mul_add(root, 2.0, 0x1p-1000)};
}

}  // namespace ndfn::math
