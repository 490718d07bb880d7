// Complex exponentials, and the sines and cosines that they are made of.
#pragma once

#include "math/core/complex/twofold.hpp"
#include "math/core/exp.hpp"
#include "math/core/trig.hpp"

namespace ndfn::math {

// Up to this size, a twofold angle has enough digits for its sine.
inline constexpr double largest_angle = 0x1p58;
// Beyond this, e^x times any factor from 1e-290 to 1e290 is out of range.
inline constexpr double largest_exponent = 1400;

// It leaves a few dozen turns at most, where the rounded quotient is too coarse.
template <Lanes V>
NDFN_OUTLINED Twofold<V> less_whole_turns(const Twofold<V>& x) {
  const V k = 4.0 * rint(x.high * (0.5 / constants::pi_high));
  const Extended<V> first = exact_product(k, V(constants::quarter_turn_high));
  const Twofold<V> rest = Twofold<V>(exact_sum(x.high - first.high, -first.low)) + x.low;
  return rest - twofold_product(k, V(constants::quarter_turn_middle)) -
         k * constants::quarter_turn_low;
}

// The rest has a small relative error, even beside a zero.
template <Lanes V>
NDFN_LANE Angle<V> reduce_twofold_angle(Twofold<V> x) {
  const Mask<V> is_huge = abs(x.high) > 0x1p40;
  if (any(is_huge)) x = select(is_huge, less_whole_turns(x), x);
  const V shifted = mul_add(x.high, 2 / constants::pi_high, rounding_shift);
  const V k = shifted - rounding_shift;
  const Extended<V> middle = exact_product(k, V(constants::quarter_turn_middle));
  const Extended<V> first =
      exact_sum(residual(k, V(constants::quarter_turn_high), x.high), -middle.high);
  const Extended<V> rest = exact_sum(first.high, x.low);
  const V low = neg_mul_add(k, constants::quarter_turn_low, first.low - middle.low);
  return {bits_of(shifted), {rest.high, rest.low + low}};
}

// e^(i k pi / 2) times a number.
template <Lanes V, class T>
NDFN_LANE Complex<T> turned(Complex<T> z, typename V::Bits k) {
  const Complex<T> half = select(has_odd_bits<V>(k), times_i(z), z);
  return select(has_odd_bits<V>(k >> 1), -half, half);
}

// The cosine and the sine, each within a third of an ULP.
template <Lanes V>
NDFN_LANE TwofoldComplex<V> twofold_unit(const Angle<V>& angle) {
  return turned<V>(TwofoldComplex<V>{Twofold<V>::of(cosine_near_zero<Grade::full>(angle.rest)),
                                     Twofold<V>::of(sine_near_zero<Grade::full>(angle.rest))},
                   angle.right_angles);
}

template <Lanes V>
NDFN_LANE Complex<V> unit(const Angle<V>& angle) {
  constexpr Grade full = Grade::full;
  return turned<V>(Complex<V>{rounded<full>(cosine_near_zero<full>(angle.rest)),
                              rounded<full>(sine_near_zero<full>(angle.rest))},
                   angle.right_angles);
}

// e^(i x), for |x| <= largest_angle.
template <Lanes V>
NDFN_OUTLINED Complex<V> unit(const Twofold<V>& x) {
  return unit(reduce_twofold_angle(x));
}

// e^(i pi x), for any finite x. It is exact at the multiples of 1/2.
template <Lanes V>
NDFN_OUTLINED Complex<V> half_turns(const V& x) {
  return unit(reduce_half_turns<Grade::full>(x));
}

// For x <= moderate_exponent.
template <Lanes V>
NDFN_OUTLINED V real_expm1(const V& x) {
  return expm1_of<Grade::full>(x);
}

// factor e^x, where the exponential alone may overflow or underflow.
template <Lanes V>
NDFN_OUTLINED Complex<V> times_real_exp(const Complex<V>& factor, const Twofold<V>& x) {
  const Twofold<V> limit = copysign(V(largest_exponent), x.high);
  const auto reduced =
      reduce_exponent<Grade::full>(select(abs(x.high) > largest_exponent, limit, x).parts());
  // A product that underflows is many times slower on Intel's processors than one with 0.
  const Complex<V> near =
      factor * select(x.high < -largest_exponent, V(0.0), exp_near_zero<Grade::full>(reduced));
  return {scale_in_two_steps(near.re, reduced.shifted),
          scale_in_two_steps(near.im, reduced.shifted)};
}

// factor e^z. A phase that is too large to reduce gives NaN, unless the result vanishes anyway.
template <Lanes V>
NDFN_LANE Complex<V> times_exp(Complex<V> factor, TwofoldComplex<V> z) {
  const Mask<V> is_reduced = abs(z.im.high) <= (is_long<V> ? infinity : largest_angle);
  const Twofold<V> otherwise = select(z.re.high < -largest_exponent, V(0.0), V(not_a_number));
  const Complex<V> turn =
      any(!(z.im.high == 0.0)) ? unit(select(is_reduced, z.im, otherwise)) : Complex<V>{1.0, 0.0};
  return times_real_exp(factor * turn, z.re);
}

// The same where `wanted`, and 0 elsewhere.
template <Lanes V>
NDFN_LANE Complex<V> times_exp_where(Mask<V> wanted, Complex<V> factor, TwofoldComplex<V> z) {
  const Complex<V> zero{0.0, 0.0};
  return any(wanted) ? select(wanted, times_exp(factor, z), zero) : zero;
}

// The sum over k < Terms of x^k / (First + Step k)!, with its first few terms in full precision.
template <int First, int Step, int Terms, int Leading, Lanes V>
NDFN_LANE Twofold<V> factorial_series(Twofold<V> x) {
  // Scaled by the last of the leading factorials, the leading coefficients are whole numbers.
  const auto factors = [](int k) {
    double product = 1;
    for (int i = 0; i < Step; ++i) product *= First + Step * k - i;
    return product;
  };
  V tail = 1.0;
  for (int k = Terms - 1; k >= Leading; --k)
    tail = mul_add(tail * x.high, ratio<V>(1, factors(k)), 1.0);
  Twofold<V> sum = tail;
  double coefficient = 1;
  for (int k = Leading - 1; k > 0; --k) sum = sum * x + V(coefficient *= factors(k));
  for (int i = 2; i <= First; ++i) coefficient *= i;
  return sum / Twofold<V>(coefficient);
}

// cos(r) - 1 and sin(r) for |r| <= pi / 4, within 2^-68 of each.
template <Lanes V>
NDFN_OUTLINED TwofoldComplex<V> long_unit_less_one(const Twofold<V>& r) {
  const Twofold<V> minus_square = -(r * r);
  return {minus_square * factorial_series<2, 2, 11, 5>(minus_square),
          r * factorial_series<1, 2, 11, 5>(minus_square)};
}

// e^z - 1, with an error that is small against its modulus.
template <Lanes V>
NDFN_LANE Complex<V> expm1_of_moderate(Complex<V> z) {
  const V m = real_expm1(z.re);
  const Complex<V> half = unit(Twofold<V>(0.5 * z.im));
  const V versine = 2.0 * half.im * half.im;
  return {neg_mul_add(m + 1.0, versine, m), (m + 1.0) * 2.0 * half.re * half.im};
}

// The kernel declines a value that is under this fraction of the terms whose sum it is. A complex64
// result, which is judged against its own modulus even beside a zero, would show the error.
template <Lanes V>
NDFN_LANE Complex<V> unless_cancelled(Complex<V> value, V size_of_terms) {
  if constexpr (is_long<V>) return value;
  const Mask<V> cancels = rough_size(value) < 0x1p-20 * size_of_terms;
  return {select(cancels, V(not_a_number), value.re), value.im};
}

}  // namespace ndfn::math
