// The natural logarithm for other kernels: x = 2^e (1 + f) with 1 + f in [sqrt(1/2), sqrt(2)), and
// log(1 + f) from the series in s = f / (2 + f) (DLMF 4.6.4). At single grade a polynomial in f is
// short enough to cost less than the division.
//
// Arguments must be positive, normal and finite. The results are within about 1 ULP at full grade,
// and 2^-36 relative at single.
#pragma once

#include <cstdint>

#include "math/core/coefficients.hpp"
#include "math/core/extended.hpp"

namespace ndfn::math {

inline constexpr std::uint64_t bits_of_one = 0x3ff0000000000000;

// The exponent that this field of a double stands for. The field may run up to 2^52.
template <Lanes V>
NDFN_LANE V exponent_of_field(typename V::Bits field) {
  constexpr std::uint64_t bits_of_two_52 = 0x4330000000000000;
  return V::from_bits(field | bits_of_two_52) - (0x1p52 + 1023);
}

template <Lanes V>
struct ReducedLog {
  V e;
  V f;
  V scale;  // 2^-e, for x < 2^1023
};

template <Lanes V>
NDFN_LANE ReducedLog<V> reduce_log(V x) {
  constexpr std::uint64_t bits_of_sqrt_half = 0x3fe6a09e667f3bcd;
  const auto field = (bits_of(x) + (bits_of_one - bits_of_sqrt_half)) >> 52;
  const auto to_unit = typename V::Bits(bits_of_one) - (field << 52);
  return {exponent_of_field<V>(field), V::from_bits(bits_of(x) + to_unit) - 1.0,
          V::from_bits(to_unit + bits_of_one)};
}

// log(1 + f) + small. At full grade the high part is f itself: 2 s = f - s f keeps the rounding of
// s out of the leading term. At single grade `small` is dropped.
template <Grade G, Lanes V>
NDFN_LANE Extended<V> log_near_one(V f, V small) {
  if constexpr (G == Grade::single)
    return {mul_add(f * f, polynomial<G, fits::log1p_series>(f), f), 0.0};
  const V s = f / (2.0 + f);
  const V z = s * s;
  const V series = polynomial<G, fits::log_series>(z);
  return {f, mul_add(s, mul_sub(z, series, f), small)};
}

// e log(2) + log(1 + f) + small.
template <Grade G, Lanes V>
NDFN_LANE V log_of_reduced(V e, V f, V small) {
  constexpr double ln2 = constants::ln2_high + (G == Grade::single ? constants::ln2_low : 0.0);
  return mul_add(e, ln2, rounded<G>(log_near_one<G>(f, mul_add(e, constants::ln2_low, small))));
}

template <Grade G, Lanes V>
NDFN_LANE V log_of_normal(V x) {
  const ReducedLog<V> reduced = reduce_log(x);
  return log_of_reduced<G>(reduced.e, reduced.f, V(0.0));
}

// For x < 2^1023, with a low part of an ULP or so.
template <Grade G, Lanes V>
NDFN_LANE V log_of_sum(Extended<V> x) {
  const auto [e, f, scale] = reduce_log(x.high);
  const V low = x.low * scale;
  if constexpr (G == Grade::single) return log_of_reduced<G>(e, f + low, V(0.0));
  // 1 - f + f^2 serves for 1 / (1 + f), since it multiplies so little.
  return log_of_reduced<G>(e, f, mul_add(low, mul_sub(f, f, f), low));
}

template <Lanes V>
NDFN_LANE Mask<V> suits_log1p(V x) {
  return (x > -1.0) & (x < 0x1p1023);
}

// Where suits_log1p(x). A zero loses its sign.
template <Grade G, Lanes V>
NDFN_LANE V log1p_of(V x) {
  // The low part is exact below 2^53, and does not count above.
  return log_of_sum<G>(ordered_sum(V(1.0), x));
}

// log(x) = e log(2) + 2 s + s^3 (2/3 + z p(z)) with z = s^2, in two parts. It is within 2^-64
// relative at full grade, for a logarithm that goes on into an exponential.
template <Grade G, Lanes V>
NDFN_LANE Extended<V> extended_log(V x) {
  if constexpr (G == Grade::single) return {log_of_normal<G>(x), 0.0};
  const ReducedLog<V> reduced = reduce_log(x);
  const auto [s, s_low] =
      quotient_of<G>(Extended<V>{reduced.f, 0.0}, ordered_sum(V(2.0), reduced.f));
  const Extended<V> square = exact_product(s, s);
  const V z = square.high;
  const Extended<V> cube = product_of<G>(square, s);
  const Extended<V> series =
      ordered_sum(V(constants::two_thirds_high),
                  mul_add(z, polynomial<G, fits::long_log_series>(z), constants::two_thirds_low));
  const Extended<V> excess = product_of<G>(cube, series.high);

  const Extended<V> leading = ordered_sum(reduced.e * constants::ln2_high, s + s);
  const Extended<V> sum = ordered_sum(leading.high, excess.high);
  // The series' derivative in s is 2 / (1 - z), of which three terms are enough to multiply s_low.
  const V derivative = mul_add(mul_add(z, 2.0, 2.0), z, 2.0);
  const V small = mul_add(s_low, derivative, mul_add(cube.high, series.low, excess.low));
  return ordered_sum(sum.high,
                     mul_add(reduced.e, constants::ln2_low, small) + (leading.low + sum.low));
}

}  // namespace ndfn::math
