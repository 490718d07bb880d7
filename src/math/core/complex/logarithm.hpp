// Complex logarithms and square roots for other kernels. The modulus of an argument must lie
// between 2^-480 and 2^480, so that its square and that square's rounding error are normal numbers.
#pragma once

#include "math/core/arctangent.hpp"
#include "math/core/complex/twofold.hpp"
#include "math/core/log.hpp"

namespace ndfn::math {

// Whether a kernel can take a number, and its square, to these functions.
template <Lanes V>
NDFN_LANE Mask<V> is_moderate(Complex<V> z) {
  return (rough_size(z) > 0x1p-200) & (rough_size(z) < 0x1p200);
}

// atan(k / 8), for a whole k from 0 to 8.
template <Lanes V>
NDFN_LANE Twofold<V> arctangent_of_eighths(V k) {
  Twofold<V> angle(0.0);
  const auto row = [&](double eighths, double high, double low) __attribute__((always_inline)) {
    angle = select(k == eighths, Twofold<V>(Extended<V>{high, low}), angle);
  };
  using namespace constants;
  row(1, atan_1_high, atan_1_low);
  row(2, atan_2_high, atan_2_low);
  row(3, atan_3_high, atan_3_low);
  row(4, atan_4_high, atan_4_low);
  row(5, atan_5_high, atan_5_low);
  row(6, atan_6_high, atan_6_low);
  row(7, atan_7_high, atan_7_low);
  row(8, atan_8_high, atan_8_low);
  return angle;
}

// atan2, within 2^-63 of itself and within 2^-65. With c a multiple of 1/8, the angle to the nearer
// axis is atan(a / b) = atan(c) + atan(t), where t = (a - c b) / (b + c a) is under 1/16.
template <Lanes V>
NDFN_LANE Twofold<V> twofold_angle(TwofoldComplex<V> z) {
  const Twofold<V> x = z.re.scaled(copysign(V(1.0), z.re.high));
  const Twofold<V> y = z.im.scaled(copysign(V(1.0), z.im.high));
  const Mask<V> is_steep = y.high > x.high;
  const Twofold<V> a = select(is_steep, x, y);
  const Twofold<V> b = select(is_steep, y, x);
  const V k = rint(8.0 * a.high / b.high);
  const Twofold<V> t = (a - b * (0.125 * k)) / (b + a * (0.125 * k));
  const V square = t.high * t.high;
  const V series = polynomial<Grade::full, fits::small_atan_series>(square);
  const V rest = mul_add(t.high * square, series, neg_mul_add(t.low, square, t.low));
  const Twofold<V> to_axis = arctangent_of_eighths(k) + Twofold<V>::of(t.high, rest);

  const Mask<V> is_left = is_negative(z.re.high);
  const V axis = select(is_steep, V(0.5), select(is_left, V(1.0), V(0.0)));
  const V side = select(is_steep, V(-1.0), V(1.0)) * select(is_left, V(-1.0), V(1.0));
  return (NDFN_CONSTANT(pi).scaled(axis) + to_axis.scaled(side))
      .scaled(copysign(V(1.0), z.im.high));
}

// Within 2^-64 of itself, or 2^-105.
template <Lanes V>
NDFN_LANE Twofold<V> twofold_log(Twofold<V> x) {
  return Twofold<V>(extended_log<Grade::full>(x.high)) + x.low / x.high;
}

template <Lanes V>
NDFN_OUTLINED TwofoldComplex<V> twofold_log(const TwofoldComplex<V>& z) {
  return {twofold_log(norm(z)).scaled(0.5), twofold_angle(z)};
}

// The same in a lane's own precision, with an error that is small against 1 or the modulus.
template <Lanes V>
NDFN_OUTLINED Complex<V> complex_log(const Complex<V>& z) {
  return {0.5 * log_of_normal<Grade::full>(norm(z)), polar_angle<Grade::full>(z.im, z.re)};
}

// For lanes or twofold numbers. The sign of a zero imaginary part picks the side of the cut.
template <Lanes V, class T>
NDFN_LANE Complex<T> root_with_signs(Complex<T> z, V real_sign, V imaginary_sign) {
  const T larger = sqrt((sqrt(norm(z)) + z.re * real_sign) * V(0.5));
  const T smaller = z.im * (0.5 * imaginary_sign) / larger;
  const Mask<V> is_left = real_sign < 0.0;
  return {select(is_left, smaller, larger), select(is_left, larger, smaller) * imaginary_sign};
}

template <Lanes V>
NDFN_LANE Complex<V> complex_sqrt(Complex<V> z) {
  return root_with_signs(z, copysign(V(1.0), z.re), copysign(V(1.0), z.im));
}

// For a number in the upper half plane.
template <Lanes V>
NDFN_OUTLINED TwofoldComplex<V> twofold_sqrt(const TwofoldComplex<V>& z) {
  return root_with_signs(z, copysign(V(1.0), z.re.high), V(1.0));
}

}  // namespace ndfn::math
