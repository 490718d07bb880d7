// z^w and w log z, with a small error in each part.
//
//   a whole real w under 2^20   repeated squaring in twofold precision, exact where it can be
//   any other w                 e^(w log z), with the exponent in twofold precision
//
// The careful path takes a result of which one part is too small for the logarithm's error.
#pragma once

#include "math/families/complex_elementary/kernel_arithmetic.hpp"

namespace ndfn::math::complex_elementary {

struct WholePower {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V n, V imaginary) {
    return (imaginary == 0.0) & is_whole_number(n) & (abs(n) < 0x1p20) &
           is_moderate(Complex<V>{x, y}) & is_ordinary(x) & is_ordinary(y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y, V n, V imaginary) {
    V left = select(covers(x, y, n, imaginary), abs(n), V(0.0));
    TwofoldComplex<V> square{x, abs(y)};
    TwofoldComplex<V> power{V(1.0), V(0.0)};
    for (;;) {
      const V half = floor(0.5 * left);
      power = select(left > half + half, power * square, power);
      left = half;
      if (!any(left > 0.0)) break;
      square = square * square;
    }
    const Mask<V> is_in_range = is_moderate(leading(power));
    if (any(n < 0.0)) power = select(n < 0.0, reciprocal(power), power);
    // On the real axis, the zero has the sign of y n x^(n - 1).
    const V side =
        select((y == 0.0) & (abs(n) > 0.0), negate_by(negate_by(y, n * x), power.re.high), y);
    return {select(is_in_range, power.re.high + 0.0, V(not_a_number)),
            negate_by(power.im.high + 0.0, side)};
  }
};

template <Lanes V>
struct ProductWithLog {
  TwofoldComplex<V> value;
  Complex<V> floor;  // for each part, the size under which its error could exceed an ULP or two
};

template <Lanes V>
NDFN_LANE ProductWithLog<V> product_with_log(Complex<V> w, TwofoldComplex<V> z) {
  const TwofoldComplex<V> log = twofold_log(z);
  const Mask<V> is_exact =
      (abs(z.re.high) + abs(z.im.high) == 1.0) & (z.re.high * z.im.high == 0.0);
  const V of_real =
      mul_add(at_most(abs(log.re.high), 0.25), 0x1p-10, select(is_exact, V(0.0), V(0x1p-51)));
  const V of_angle = at_most(abs(log.im.high), 0.25) * 0x1p-10;
  return {twofold(w) * log,
          {mul_add(abs(w.re), of_real, abs(w.im) * of_angle),
           mul_add(abs(w.re), of_angle, abs(w.im) * of_real)}};
}

template <Lanes V>
NDFN_LANE Mask<V> suits_log(Complex<V> w, V x, V y) {
  return is_moderate(Complex<V>{x, y}) & is_ordinary(y) & is_moderate(w) & is_ordinary(w.re) &
         is_ordinary(w.im);
}

struct AnyPower {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V u, V v) {
    return suits_log(Complex<V>{u, v}, x, y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y, V u, V v) {
    const auto [exponent, floor] = product_with_log(Complex<V>{u, v}, TwofoldComplex<V>{x, y});
    const Complex<V> turn = unit(exponent.im);
    const Complex<V> power = times_real_exp(turn, exponent.re);
    // Out of range, only the signs count.
    const Mask<V> is_out = abs(exponent.re.high) > largest_exponent + floor.re;
    const V least = lesser_of(abs(turn.re), abs(turn.im));
    const Mask<V> is_right = select(is_out, floor.im * 0x1p-50, floor.im) <= least;
    return {
        select(is_right & (is_out | (floor.re <= 1.0)) & (abs(exponent.im.high) < largest_angle),
               power.re, V(not_a_number)),
        select((y == 0.0) & (v == 0.0) & (x > 0.0), y * u, power.im)};
  }
};

template <bool OnePlus>
struct TimesLog {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V u, V v, V x, V y) {
    return suits_log(Complex<V>{u, v}, OnePlus ? 1.0 + x : x, y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V u, V v, V x, V y) {
    const Twofold<V> re = OnePlus ? exact_sum(V(1.0), x) : Extended<V>{x, 0.0};
    const auto [value, floor] = product_with_log(Complex<V>{u, v}, TwofoldComplex<V>{re, y});
    const Mask<V> is_right = (abs(value.re.high) >= floor.re) & (abs(value.im.high) >= floor.im);
    return {select(is_right, value.re.high, V(not_a_number)), value.im.high};
  }
};

struct Pow : ComplexKernel<4, WholePower, AnyPower> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y, V u, V v) {
    return found.unless(abs(u) + abs(v) == 0.0)
        .at((abs(x) + abs(y) == 0.0) & (u > 0.0) & is_number(v), 0.0, 0.0);
  }
};

template <bool OnePlus>
struct WeightedLog : ComplexKernel<4, TimesLog<OnePlus>> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V u, V v, V /*x*/, V /*y*/) {
    return found.at((abs(u) + abs(v) == 0.0) & !found.accepted, 0.0, 0.0);
  }
};

struct Xlogy : WeightedLog<false> {};
struct Xlog1py : WeightedLog<true> {};

}  // namespace ndfn::math::complex_elementary
