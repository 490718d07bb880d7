// Reduces an angle of any size (Payne and Hanek, 1983). With x = m 2^e and m a whole number of 53
// bits, x 2 / pi = m t modulo 4, where t is 2^e 2 / pi modulo 4. A table has t for each e, in four
// pieces of 52 bits. That leaves an error of 2^-150, and no double is within 2^-62 of a multiple of
// pi / 2.
#pragma once

#include <cstdint>

#include "math/core/trig.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math {

// Row i is for x in [2^(i+1), 2^(i+2)).
inline constexpr std::uint32_t huge_angle_rows = 1024;
Table huge_angle_table();

// For finite x >= 2.
template <Lanes V>
NDFN_LANE Angle<V> reduce_huge_angle(const double* table, V x) {
  constexpr std::uint64_t fraction_bits = (std::uint64_t{1} << 52) - 1;
  const V m = V::from_bits((bits_of(x) & fraction_bits) | bits_of(V(0x1p52)));
  const auto row = (bits_of(x) >> 52) & (huge_angle_rows - 1);
  const auto [t0, t1, t2, t3] = m.template row_polynomials<1>(table, huge_angle_rows, row);

  // The plain sums are exact, as their terms are small multiples of 2^-50 or 2^-102.
  const Extended<V> first = exact_product(m, t0);
  const Extended<V> second = exact_product(m, t1);
  const Extended<V> third = exact_product(m, t2);
  const V within_turn = neg_mul_add(rint(0.25 * first.high), 4.0, first.high) + first.low;
  const Extended<V> coarse = exact_sum(within_turn, second.high);
  const Extended<V> fine = exact_sum(coarse.low + second.low, third.high);

  const V shifted = coarse.high + rounding_shift;
  const Extended<V> fraction = exact_sum(coarse.high - (shifted - rounding_shift), fine.high);
  const V low = fraction.low + (fine.low + mul_add(m, t3, third.low));
  const Extended<V> rest = times_pi<Grade::full>(0.5 * fraction.high);
  return {bits_of(shifted), {rest.high, mul_add(low, constants::pi_high / 2, rest.low)}};
}

}  // namespace ndfn::math
