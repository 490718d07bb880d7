// The arguments of 0F1(; b; x) and M(a, b, x) as the kernels' methods take them.
#pragma once

#include "math/families/modified_bessel/kernel_scaled.hpp"

namespace ndfn::math::hypergeometric {

using modified_bessel::negated;
using modified_bessel::Scaled;
using modified_bessel::sum_of;

// The sum of two parts whose low one is within an ULP of the high one.
template <Lanes V>
NDFN_LANE Extended<V> normalized(Extended<V> a) {
  return exact_sum(a.high, a.low);
}

template <Lanes V>
NDFN_LANE Extended<V> times(Extended<V> a, Extended<V> b) {
  const Extended<V> product = product_of<Grade::full>(a, b.high);
  return {product.high, mul_add(a.high, b.low, product.low)};
}

// This and the next are for a positive normal argument.
template <Lanes V>
NDFN_OUTLINED V plain_log(V y) {
  return log_of_normal<Grade::full>(y);
}

template <Lanes V>
NDFN_OUTLINED Extended<V> log_of(Extended<V> a) {
  const Extended<V> log = extended_log<Grade::full>(a.high);
  return exact_sum(log.high, log.low + a.low / a.high);
}

template <Lanes V>
NDFN_LANE Extended<V> log_of_two_to(V bits) {
  return product_of<Grade::full>(Extended<V>{constants::ln2_high, constants::ln2_low}, bits);
}

// A parameter as its nearest whole number and the rest. Sums with whole numbers and differences of
// parameters then keep their distance from a pole.
template <Lanes V>
struct Split {
  V whole;
  Extended<V> fraction;

  [[nodiscard]] NDFN_LANE V value() const { return whole + fraction.high; }

  [[nodiscard]] NDFN_LANE Extended<V> plus(double k) const {
    return sum_of(Extended<V>{whole + k, 0.0}, fraction);
  }

  [[nodiscard]] NDFN_LANE Mask<V> is_pole() const {
    return (fraction.high == 0.0) & (whole <= 0.0);
  }

  // Of Gamma at this parameter.
  [[nodiscard]] NDFN_LANE V gamma_sign() const {
    const V sine_sign =
        negate_if_odd(copysign(V(1.0), fraction.high), bits_of(whole + rounding_shift));
    return select(value() > 0.0, V(1.0), sine_sign);
  }
};

template <Lanes V>
NDFN_LANE Split<V> split(V a, double shift = 0) {
  return {rint(a) + shift, {a - rint(a), 0.0}};
}

// b - a.
template <Lanes V>
NDFN_LANE Split<V> split_difference(V b, V a) {
  const Extended<V> difference = exact_sum(b, -a);
  const V whole = rint(difference.high);
  return {whole, exact_sum(difference.high - whole, difference.low)};
}

template <Lanes V>
NDFN_LANE Split<V> select_split(Mask<V> mask, const Split<V>& a, const Split<V>& b) {
  return {select(mask, a.whole, b.whole), select_extended(mask, a.fraction, b.fraction)};
}

// For 0F1, `a` is 1 and `b_less_a` means nothing.
template <Lanes V>
struct Point {
  Split<V> a;
  Split<V> b;
  Split<V> b_less_a;
  V x;

  // By Kummer's transformation M(a, b, x) = e^x M(b - a, b, -x) (DLMF 13.2.39), in these lanes.
  [[nodiscard]] NDFN_LANE Point transformed(Mask<V> where) const {
    return {select_split(where, b_less_a, a), b, select_split(where, a, b_less_a),
            select(where, -x, x)};
  }

  [[nodiscard]] NDFN_LANE Point with_positive_x() const { return transformed(x < 0.0); }
};

enum class Confluent { limit, kummer };  // 0F1 and M

// What a kernel gives: the function, or its derivative in one argument.
enum class Wanted { value, in_x, in_a, in_b };

NDFN_LANE constexpr bool is_in_parameter(Wanted wanted) {
  return wanted == Wanted::in_a || wanted == Wanted::in_b;
}

}  // namespace ndfn::math::hypergeometric
