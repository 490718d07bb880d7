// J_n, Y_n and their spherical forms at low orders and moderate x, from tables of polynomials.
//
// Each octave of x is cut into 32 intervals, so that the leading bits of x are its interval's
// number. That is fine enough both for the pole at 0 and, up to 64, for the oscillation. The cost
// does not depend on the order, where a recurrence makes every lane wait for the highest.
#pragma once

#include <cstdint>

#include "math/core/polynomial.hpp"
#include "math/families/bessel/kind.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::bessel {

inline constexpr std::uint64_t tabled_orders = 16;
inline constexpr int interval_shift = 52 - 5;
inline constexpr std::uint64_t first_interval = std::uint64_t{1023 - 4} << 5;  // at x = 1/16
inline constexpr std::uint64_t interval_count = 10 << 5;                       // up to x = 64
inline constexpr std::uint64_t half_interval = std::uint64_t{1} << (interval_shift - 1);

// The truncation errors, against the amplitude, are 2^-30.3 and under 2^-63 in the last octave.
template <Grade G>
inline constexpr std::size_t tabled_terms = G == Grade::single ? 8 : 16;

// Row 320 n + interval is the polynomial of order n in x less the interval's centre.
template <Kind K, Shape S, Grade G>
Table polynomial_table();

template <Kind K, Shape S = Shape::cylindrical>
struct Tabled {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return polynomial_table<K, S, G>();
  }
};

template <Lanes V>
NDFN_LANE Mask<V> is_tabled(V x) {
  return (x >= 0x1p-4) & (x < 64.0);
}

template <Grade G, Lanes V>
NDFN_LANE Estimate<V> look_up(const double* table, typename V::Bits order, V x) {
  static_assert(interval_count == (1 << 8) + (1 << 6));
  const auto row = (bits_of(x) >> interval_shift) + ((order << 8) + (order << 6) - first_interval);
  const V h = x - V::from_bits((bits_of(x) & -(2 * half_interval)) | half_interval);
  const auto [level, derivative] =
      row_polynomial<tabled_terms<G>>(table, tabled_orders * interval_count, row, h);
  // Beside a zero, the derivative stands for the amplitude. The error is at its worst,
  // for the size of x, where the last octave starts.
  constexpr double floor = floor_of(G == Grade::single ? 0x1p-30 / 32 : 0x1p-50);
  return {mul_add(h, derivative, level), abs(derivative) * (x * floor)};
}

}  // namespace ndfn::math::bessel
