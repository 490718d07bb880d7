// J_n, Y_n and their spherical forms at low orders and moderate x, from tables of polynomials.
//
//   n < 16 and 1/16 <= x < 64   a polynomial in the distance h from an interval's centre
//
// Each octave of x is cut into 32 intervals, so that the leading bits of x are its interval's
// number. That is fine enough both for the pole at 0 and, up to 64, for the oscillation. The cost
// does not depend on the order, where a recurrence makes every lane wait for the highest. The
// bounds 16 and 1/16 only limit the size, which is 640 KiB for a table at full grade.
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

// Relative to the modulus, the truncation errors are under 2^-30 and 2^-63. They are largest in the
// last octave (`scripts/lengths.py bessel`).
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

// A whole n < tabled_orders as an integer. Any other n gives some order that is in the table.
template <Lanes V>
NDFN_LANE typename V::Bits tabled_order(V n) {
  return bits_of(n + rounding_shift) & (tabled_orders - 1);
}

template <Grade G, Lanes V>
NDFN_LANE Estimate<V> look_up(const double* table, typename V::Bits order, V x) {
  static_assert(interval_count == (1 << 8) + (1 << 6));
  const auto row = (bits_of(x) >> interval_shift) + ((order << 8) + (order << 6) - first_interval);
  // The bound keeps 0 from having a subnormal centre, which would be slow.
  const auto size = bits_of(at_least(x, 0x1p-100));
  const V h = x - V::from_bits((size & -(2 * half_interval)) | half_interval);
  const auto [constant, derivative] =
      row_polynomial<tabled_terms<G>>(table, tabled_orders * interval_count, row, h);
  // Beside a zero the derivative stands for the modulus. The floor is proportional to x, and
  // fits the error at x = 32, where error / x is largest.
  constexpr double floor = floor_of(G == Grade::single ? 0x1p-30 / 32 : 0x1p-50);
  return {mul_add(h, derivative, constant), abs(derivative) * (x * floor)};
}

}  // namespace ndfn::math::bessel
