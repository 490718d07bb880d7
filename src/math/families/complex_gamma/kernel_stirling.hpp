// What the complex gamma functions share. They work on z = x + iy with y >= 0, since each takes
// conjugates to conjugates.
//
//   x >= 0, |z| >= 8   Stirling's series (DLMF 5.11.1)
//   x >= 0, |z| < 8    the same at z + 8, and the recurrence
//   x < 0              reflection (DLMF 5.5.3), with the sine's growth e^(pi y) kept apart
#pragma once

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/kernel/complex_kernel.hpp"

namespace ndfn::math::complex_gamma {

// The table has three parts, each of which starts at k = 1.
inline constexpr int series_length = 32;
inline constexpr int bernoulli_numbers = 0;                      // B_2k
inline constexpr int bernoulli_over_factorials = series_length;  // B_2k / (2k)!
inline constexpr int zeta_values = 2 * series_length;            // Euler's constant, then zeta(k)
Table series_table();

struct UsesSeries {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return series_table();
  }
};

template <Lanes V>
inline constexpr int stirling_shift = is_long<V> ? 12 : 8;
inline constexpr int stirling_terms = 10;

template <Lanes V>
NDFN_LANE Mask<V> needs_shift(Complex<V> z) {
  return norm(z) < static_cast<double>(stirling_shift<V> * stirling_shift<V>);
}

// log Gamma(z) - (z - 1/2) log z + z - log(2 pi) / 2.
template <Lanes V>
NDFN_LANE Complex<V> stirling_rest(TableOf<V> table, Complex<V> z) {
  const Complex<V> inverse = reciprocal(z);
  const Complex<V> square = inverse * inverse;
  Complex<V> sum{0.0, 0.0};
  for (int k = stirling_terms; k > 0; --k)
    sum = mul_add(sum, square, V(table[bernoulli_numbers + k - 1] / (2 * k * (2 * k - 1))));
  return sum * inverse;
}

// Gamma(z + shift) / Gamma(z), and how many whole turns its angle has made beyond the principal
// one.
template <Lanes V>
struct Shifted {
  V shift;
  Complex<V> product;
  V turns;
};

// The factors go in pairs (z + j) (z + n - 1 - j), each of which turns by less than pi.
template <Lanes V>
NDFN_LANE Shifted<V> shifted(Complex<V> z) {
  constexpr int n = stirling_shift<V>;
  const Mask<V> is_small = needs_shift(z);
  if (!any(is_small)) return {0.0, {1.0, 0.0}, 0.0};
  const Complex<V> first = z * (z + V(n - 1.0));
  Complex<V> product = first;
  V turns = 0.0;
  for (int j = 1; 2 * j < n; ++j) {
    const Mask<V> was_above = product.im >= 0.0;
    product = product * (first + V(j * (n - 1.0 - j)));
    turns = select(was_above & (product.im < 0.0), turns + 1.0, turns);
  }
  return {select(is_small, V(static_cast<double>(n)), V(0.0)),
          select(is_small, product, Complex<V>{1.0, 0.0}), select(is_small, turns, V(0.0))};
}

// sin(pi z) and cos(pi z), each times 2 e^(-pi y).
template <Lanes V>
NDFN_LANE Pair<Complex<V>> scaled_sine_and_cosine(Complex<V> z) {
  const auto [c, s] = half_turns(z.re);
  const V m = real_expm1(-2.0 * pi_of<V>() * z.im);
  return {{s * (2.0 + m), -c * m}, {c * (2.0 + m), s * m}};
}

template <Lanes V>
NDFN_LANE Mask<V> is_pole(V x, V y) {
  return (y == 0.0) & (x <= 0.0) & is_whole_number(x);
}

// Beyond 2^40, not even the signs of a result that overflows are right in a kernel.
template <bool Left>
struct OnSide : UsesSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (Left ? x < 0.0 : x >= 0.0) & (abs(x) + abs(y) > 0x1p-100) & (abs(x) + abs(y) < 0x1p40) &
           ((abs(y) > 0x1p-100) | (y == 0.0)) & !is_pole(x, y);
  }
};

// For a function that has `value(table, z)` for y >= 0.
template <class F, bool Left>
struct ByConjugates : OnSide<Left> {
  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(const double* table, V x, V y) {
    return conj_where(is_negative(y), F::value(table, Complex<V>{x, abs(y)}));
  }
};

}  // namespace ndfn::math::complex_gamma
