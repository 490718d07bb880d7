// The logarithm for f32 regions: x = 2^e c (1 + r), where a table gives c, and r is exact and
// between -0.071 and 0.067.
#pragma once

#include "math/core/coefficients.hpp"
#include "math/core/extended.hpp"
#include "math/core/f32/coefficients.hpp"
#include "math/core/f32/tables.hpp"

namespace ndfn::math {

// The base of an f32 region that takes a logarithm.
struct UsesF32Log {
  __attribute__((always_inline)) static Table table() { return f32_log_table(); }

  // The e of a normal x, which is within 0.6 of log2(x).
  template <Lanes V>
  static NDFN_LANE V exponent_of(V x) {
    return V::from_bits((above_least(x) >> 23) | bits_of(V(0x1p23))) - (0x1p23 + 128);
  }

  // For a normal x, within 2^-26.5 relative and 2^-31 absolute. The low part is under a twentieth
  // of the high one. An argument in two parts is under 2^125, and its low part is an ULP or so.
  template <Lanes V, class... Low>
  static NDFN_LANE Extended<V> f32_log(const float* table, V x, Low... x_low) {
    constexpr std::uint32_t exponent_field = 0xff800000;
    const V e = exponent_of(x);
    const V m = V::from_bits((above_least(x) & ~exponent_field) + bits_of_least_mantissa);
    const auto row = above_least(x) >> mantissa_shift;
    const V inverse = short_entry(table, row);
    const V high = short_entry(table + short_table_rows, row);
    const V low = short_entry(table + std::size_t{2} * short_table_rows, row);

    V r = mul_sub(m, inverse, 1.0);
    V small = mul_add(e, constants::f32_ln2_low, low);
    if constexpr (sizeof...(Low) > 0) {
      const V factor = V::from_bits(bits_of(inverse) + (bits_of(m) - bits_of(x)));
      const V whole = mul_add(x_low..., factor, r);
      small = small + mul_add(x_low..., factor, r - whole);
      r = whole;
    }
    const V series = polynomial<Grade::single, fits::f32_log_series>(r);
    const Extended<V> sum = ordered_sum(mul_add(e, constants::f32_ln2_high, high), r);
    return {sum.high, mul_add(r * r, series, small + sum.low)};
  }

  // For -1 < x < 2^125. A zero loses its sign.
  template <Lanes V>
  static NDFN_LANE Extended<V> f32_log1p(const float* table, V x) {
    // The low part is exact below 2^24, and does not count above.
    const auto [high, low] = ordered_sum(V(1.0), x);
    return f32_log(table, high, low);
  }

 private:
  template <Lanes V>
  static NDFN_LANE typename V::Bits above_least(V x) {
    return bits_of(x) + ((128U << 23) - bits_of_least_mantissa);
  }
};

}  // namespace ndfn::math
