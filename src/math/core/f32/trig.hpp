// The circular functions for f32 regions: x = k pi / 16 + r, where a table has the sine and
// cosine of each multiple. The series in r are Taylor's.
#pragma once

#include "math/core/coefficients.hpp"
#include "math/core/f32/parts.hpp"
#include "math/core/f32/tables.hpp"

namespace ndfn::math {

// Up to this size, k is within 0.03 of 16 x / pi before its rounding.
inline constexpr int f32_angle = 1 << 17;

// Beside a zero of the function, the rest's low part may be a fiftieth of its high one.
template <Lanes V>
struct F32Angle {
  typename V::Bits row;
  Extended<V> rest;
};

// Adding this rounds to a whole k, and leaves in the low bits the row of so many right angles more.
template <int RightAngles>
inline constexpr double f32_angle_shift = f32_rounding_shift + small_table_rows / 4.0 * RightAngles;

// x and so many right angles, for |x| <= f32_angle.
template <int RightAngles, Lanes V>
NDFN_LANE F32Angle<V> reduce_f32_angle(V x) {
  const V shifted = mul_add(x, 16 / constants::pi_high, f32_angle_shift<RightAngles>);
  const V k = shifted - f32_angle_shift<RightAngles>;
  const V first = neg_mul_add(k, constants::f32_pi_high / 16, x);
  // Not fused: with the product rounded, first - second is exact even where they cancel.
  const V second = first - k * (constants::f32_pi_middle / 16);
  const V lost = neg_mul_add(k, constants::f32_pi_middle / 16, first - second);
  return {bits_of(shifted), {second, neg_mul_add(k, constants::f32_pi_low / 16, lost)}};
}

// The same for the angle pi x.
template <int RightAngles, Lanes V>
NDFN_LANE F32Angle<V> reduce_f32_half_turns(V x) {
  const V shifted = mul_add(x, 16.0, f32_angle_shift<RightAngles>);
  const V fraction = neg_mul_add(shifted - f32_angle_shift<RightAngles>, 1.0 / 16, x);
  return {bits_of(shifted), f32_product(fraction, constants::pi_high)};
}

// The base of an f32 region that reads the table.
struct UsesF32Circle {
  __attribute__((always_inline)) static Table table() { return f32_circle_table(); }

  // sin + cos sin(r) + sin (cos(r) - 1), with the table's sine and cosine. A zero is positive.
  template <Lanes V>
  static NDFN_LANE V f32_sine(const float* table, F32Angle<V> angle) {
    const auto [sine, cosine] = at_row<V>(table, angle.row);
    const V r = angle.rest.high;
    const V z = r * r;
    const V excess = mul_add(r * z, mul_sub(z, 1.0 / 120, 1.0 / 6), angle.rest.low);
    const auto [high, low] = plus_multiple(sine, cosine, r, excess);
    return high + mul_add(sine.high, z * mul_sub(z, 1.0 / 24, 0.5), low);
  }

  // (sin + cos tan(r)) / (cos - sin tan(r)), with the table's sine and cosine.
  template <Lanes V>
  static NDFN_LANE V f32_tangent(const float* table, F32Angle<V> angle) {
    const auto [sine, cosine] = at_row<V>(table, angle.row);
    const V r = angle.rest.high;
    const V z = r * r;
    const V series = mul_add(mul_add(z, 17.0 / 315, 2.0 / 15), z, 1.0 / 3);
    const V excess = mul_add(r * z, series, angle.rest.low);
    const Extended<V> numerator = plus_multiple(sine, cosine, r, excess);
    const Extended<V> denominator = plus_multiple(cosine, sine, -r, -excess);

    const V inverse = 1.0 / (denominator.high + denominator.low);
    const V guess = (numerator.high + numerator.low) * inverse;
    const V defect = residual(guess, denominator.high, numerator.high) +
                     neg_mul_add(guess, denominator.low, numerator.low);
    return mul_add(defect, inverse, guess);
  }

 private:
  template <Lanes V>
  static NDFN_LANE Pair<Extended<V>> at_row(const float* table, typename V::Bits row) {
    const auto [sine_high, sine_low, cosine_high, cosine_low] = V::small_row(table, row);
    return {{sine_high, sine_low}, {cosine_high, cosine_low}};
  }

  // a + b (r + excess).
  template <Lanes V>
  static NDFN_LANE Extended<V> plus_multiple(Extended<V> a, Extended<V> b, V r, V excess) {
    const V small = mul_add(b.high, excess, mul_add(b.low, r, a.low));
    return plus_product(a.high, b.high, r, small);
  }
};

}  // namespace ndfn::math
