// The logarithm for narrow regions: x = 2^e c (1 + r), where a table gives c, and r is exact and
// under 0.027. The series in r is Taylor's.
#pragma once

#include "math/elementary/coefficients.hpp"
#include "math/elementary/extended.hpp"
#include "math/narrow/tables.hpp"

namespace ndfn::math {

// The base of a narrow region that takes a logarithm.
struct UsesNarrowLog {
  __attribute__((always_inline)) static Table table() { return narrow_log_table(); }

  template <Lanes V>
  static NDFN_LANE Mask<V> has_logarithm(V x) {
    return (x >= 0x1p-126) & (x < infinity);
  }

  // Within 2^-26.5, relative. The low part is under a thirtieth of the high one.
  template <Lanes V>
  static NDFN_LANE Extended<V> narrow_log(const float* table, V x) {
    constexpr std::uint32_t exponent_field = 0xff800000;
    const auto above_least = bits_of(x) + ((128U << 23) - bits_of_least_mantissa);
    const V e = V::from_bits((above_least >> 23) | bits_of(V(0x1p23))) - (0x1p23 + 128);
    const V m = V::from_bits((above_least & ~exponent_field) + bits_of_least_mantissa);
    const auto [inverse, high, low, unused] = V::small_row(table, above_least >> mantissa_shift);

    const V r = mul_sub(m, inverse, 1.0);
    const V series = mul_sub(mul_add(mul_sub(r, 0.2, 0.25), r, 1.0 / 3), r, 0.5);
    const Extended<V> sum = ordered_sum(mul_add(e, constants::narrow_ln2_high, high), r);
    return {sum.high, mul_add(r * r, series, mul_add(e, constants::narrow_ln2_low, low) + sum.low)};
  }

  // x log(y), unless that is near underflow or overflow.
  template <Lanes V>
  static NDFN_LANE V times_log(const float* table, V x, V y) {
    const Extended<V> logarithm = narrow_log(table, y);
    return mul_add(x, logarithm.high, x * logarithm.low);
  }
};

}  // namespace ndfn::math
