// Sine and cosine for other kernels. An angle is reduced to k right angles and a rest r within
// pi / 4 of zero, whose sine and cosine are polynomials; k chooses between them, and gives the
// sign.
//
// The results are within 1 ULP at full grade, and 2^-28 relative at single, beside zeros too.
#pragma once

#include "math/core/coefficients.hpp"
#include "math/core/extended.hpp"

namespace ndfn::math {

// Up to this size, pi / 2 in three parts reduces an angle. See
// families/elementary/kernel_huge_angle.hpp for the others.
inline constexpr int moderate_angle = 1 << 20;

template <Lanes V>
struct Angle {
  typename V::Bits right_angles;  // k, of which the two lowest bits count
  Extended<V> rest;
};

// x - k pi / 2 for a whole k under 2^20 (Cody and Waite). Beside a zero the low part may exceed the
// high one, but it stays under 2^-48.
template <Grade G, Lanes V>
NDFN_LANE Extended<V> less_right_angles(V x, V k) {
  const V first = neg_mul_add(k, constants::right_angle_high, x);
  const V second = neg_mul_add(k, constants::right_angle_middle, first);
  if constexpr (G == Grade::single)
    return {neg_mul_add(k, constants::right_angle_low, second), 0.0};
  const V lost = neg_mul_add(k, constants::right_angle_middle, first - second);
  return {second, neg_mul_add(k, constants::right_angle_low, lost)};
}

// For |x| <= moderate_angle.
template <Grade G, Lanes V>
NDFN_LANE Angle<V> reduce_angle(V x) {
  const V shifted = mul_add(x, 2 / constants::pi_high, rounding_shift);
  return {bits_of(shifted), less_right_angles<G>(x, shifted - rounding_shift)};
}

template <Grade G, Lanes V>
NDFN_LANE Extended<V> times_pi(V x) {
  return product_of<G>(Extended<V>{constants::pi_high, constants::pi_low}, x);
}

// The angle pi x, for any finite x.
template <Grade G, Lanes V>
NDFN_LANE Angle<V> reduce_half_turns(V x) {
  const V within_turn = neg_mul_add(rint(0.5 * x), 2.0, x);
  const V shifted = mul_add(within_turn, 2.0, rounding_shift);
  return {bits_of(shifted), times_pi<G>(neg_mul_add(shifted - rounding_shift, 0.5, within_turn))};
}

// sin(r) and, in the next, cos(r), for |r| <= pi / 4. The low part may be a tenth of the result.
template <Grade G, Lanes V>
NDFN_LANE Extended<V> sine_near_zero(Extended<V> r) {
  const V z = r.high * r.high;
  const V series = polynomial<G, fits::sin_series>(z);
  if constexpr (G == Grade::single) return {mul_add(r.high * z, series, r.high), 0.0};
  return {r.high, mul_add(z, mul_sub(r.high, series, 0.5 * r.low), r.low)};
}

template <Grade G, Lanes V>
NDFN_LANE Extended<V> cosine_near_zero(Extended<V> r) {
  const V z = r.high * r.high;
  const V series = polynomial<G, fits::cos_series>(z);
  if constexpr (G == Grade::single) return {mul_add(z, mul_sub(z, series, 0.5), 1.0), 0.0};
  const V high = neg_mul_add(z, 0.5, 1.0);
  const V lost = neg_mul_add(z, 0.5, 1.0 - high);
  // r.low may be many ULP of r.high, so its factor needs the sine's second term.
  const V sine = neg_mul_add(r.high * z, 1.0 / 6, r.high);
  return {high, mul_add(z * z, series, neg_mul_add(sine, r.low, lost))};
}

template <Grade G, Lanes V>
NDFN_LANE V sine_of(const Angle<V>& angle) {
  const V value =
      select(has_odd_bits<V>(angle.right_angles), rounded<G>(cosine_near_zero<G>(angle.rest)),
             rounded<G>(sine_near_zero<G>(angle.rest)));
  return negate_if_odd(value, angle.right_angles >> 1);
}

template <Grade G, Lanes V>
NDFN_LANE V cosine_of(const Angle<V>& angle) {
  return sine_of<G>(Angle<V>{angle.right_angles + 1, angle.rest});
}

template <Grade G, Lanes V>
NDFN_LANE V tangent_of(const Angle<V>& angle) {
  Extended<V> sine = sine_near_zero<G>(angle.rest);
  Extended<V> cosine = cosine_near_zero<G>(angle.rest);
  if constexpr (G == Grade::full) {
    sine = ordered_sum(sine.high, sine.low);
    cosine = ordered_sum(cosine.high, cosine.low);
  }
  const Mask<V> odd = has_odd_bits<V>(angle.right_angles);
  const auto ratio =
      quotient_of<G>(select_extended(odd, cosine, sine), select_extended(odd, sine, cosine));
  return negate_if_odd(rounded<G>(ratio), angle.right_angles);
}

// sin(r + k pi) for |r| <= pi / 2. One polynomial costs less than two, but rounds too coarsely for
// the full grade.
template <Lanes V>
NDFN_LANE V quick_sine(V r, typename V::Bits k) {
  const V z = r * r;
  return negate_if_odd(
      r * mul_add(z, polynomial<Grade::single, fits::half_turn_sin_series>(z), 1.0), k);
}

// For any finite x. A zero has the sign of x.
template <Grade G, Lanes V>
NDFN_LANE V sinpi_of(V x) {
  const V size = abs(x);
  if constexpr (G == Grade::full) return negate_by(sine_of<G>(reduce_half_turns<G>(size)) + 0.0, x);
  // From 2^52 on, every double is whole.
  const V bounded = at_most(size, 0x1p52);
  const V shifted = bounded + 0x1p52;
  const V r = constants::pi_high * (bounded - (shifted - 0x1p52));
  return negate_by(quick_sine(r, bits_of(shifted)) + 0.0, x);
}

// For any finite x. A zero is positive.
template <Grade G, Lanes V>
NDFN_LANE V cospi_of(V x) {
  if constexpr (G == Grade::full) return cosine_of<G>(reduce_half_turns<G>(x)) + 0.0;
  const V within_turn = neg_mul_add(rint(0.5 * x), 2.0, x);
  return quick_sine(constants::pi_high * (0.5 - abs(within_turn)), 0);
}

}  // namespace ndfn::math
