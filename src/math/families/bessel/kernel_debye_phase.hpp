// The phase of Debye's oscillating expansion, whose terms are as large as x and the order.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/families/bessel/kernel_order01.hpp"
#include "math/families/elementary/kernel_huge_angle.hpp"

namespace ndfn::math::bessel {

// The phase's table has rows of four numbers. Row i begins with atan(i / 32) in two parts, and
// after those comes a copy of huge_angle_table().
inline constexpr std::uint32_t arctangent_rows = 33;
inline constexpr std::size_t start_of_huge_angles = std::size_t{4} * arctangent_rows;
inline constexpr int phase_table_size = 4 * (arctangent_rows + huge_angle_rows);

// atan(a / b) for 0 <= a <= b, within 2^-70. With c the multiple of 1/32 nearest to a / b, it is
// atan(c) + atan(t), where t = (a - c b) / (b + c a) is at most 1/64.
template <Lanes V>
NDFN_LANE Extended<V> extended_arctangent(const double* table, Extended<V> a, Extended<V> b) {
  constexpr Grade full = Grade::full;
  constexpr double shift = rounding_shift / (arctangent_rows - 1);
  const V shifted = a.high / b.high + shift;
  const V c = shifted - shift;
  const Four<V> row = c.template row_polynomials<1>(table, arctangent_rows, bits_of(shifted));

  const Extended<V> cb = product_of<full>(b, c);
  const Extended<V> ca = product_of<full>(a, c);
  const Extended<V> sum = ordered_sum(b.high, ca.high);
  // The high parts of a and c b are within a factor of 2, or c is 0, so they subtract exactly.
  const auto [t, t_low] = quotient_of<full>(Extended<V>{a.high - cb.high, a.low - cb.low},
                                            Extended<V>{sum.high, sum.low + (b.low + ca.low)});
  const V z = t * t;
  V series = mul_add(z, -1.0 / 11, 1.0 / 9);
  series = mul_add(mul_add(mul_add(series, z, -1.0 / 7), z, 1.0 / 5), z, -1.0 / 3);
  const Extended<V> leading = ordered_sum(row.first, t);
  const V small = neg_mul_add(z, t_low, t_low) + (row.second + leading.low);
  return ordered_sum(leading.high, mul_add(t * z, series, small));
}

template <Lanes V>
struct DebyePhase {
  V cosine;
  V sine;
  V beta;
};

// xi = s - nu beta - pi / 4, with beta = atan(s / nu). For s > nu, beta = pi / 2 - atan(nu / s),
// and the nu right angles come off apart from the rest.
template <Lanes V>
NDFN_OUTLINED DebyePhase<V> debye_phase(const double* table, const V& nu, const Extended<V>& s) {
  constexpr Grade full = Grade::full;
  constexpr double right_high = constants::pi_high / 2;
  const Mask<V> is_steep = s.high > nu;
  const Extended<V> order{nu, 0.0};
  const Extended<V> angle = extended_arctangent(table, select_extended(is_steep, order, s),
                                                select_extended(is_steep, s, order));
  const Extended<V> product = product_of<full>(angle, select(is_steep, nu, -nu));
  const Extended<V> sum = ordered_sum(s.high, product.high);

  const V right_angles = select(is_steep, nu, V(0.0));
  V n = rint(right_angles);
  const V mu = right_angles - n;
  Extended<V> unreduced{sum.high, sum.low + (s.low + product.low)};
  const Mask<V> is_huge = s.high >= far_limit;
  if (any(is_huge)) {
    const Angle<V> huge = reduce_huge_angle(table + start_of_huge_angles, sum.high);
    const V quadrant = V::from_bits((huge.right_angles & 3) | bits_of(V(rounding_shift)));
    n = select(is_huge, n - (quadrant - rounding_shift), n);
    unreduced =
        select_extended(is_huge, {rounded<full>(huge.rest) + unreduced.low, 0.0}, unreduced);
  }

  const V m = floor(mul_sub(unreduced.high, 1 / right_high, mu)) + 0.5;
  const V low = neg_mul_add(mu, right_high, neg_mul_add(m, constants::pi_low / 2, unreduced.low));
  const Extended<V> rest{residual(m, V(right_high), unreduced.high) + low, 0.0};

  // xi is `rest` and m - 1/2 - n right angles.
  const auto quadrant = bits_of(((m - 0.5) - n) + rounding_shift);
  const V sine = rounded<full>(sine_near_zero<full>(rest));
  const V cosine = rounded<full>(cosine_near_zero<full>(rest));
  const Mask<V> is_odd = has_odd_bits<V>(quadrant);
  return {negate_if_odd(select(is_odd, -sine, cosine), quadrant >> 1),
          negate_if_odd(select(is_odd, cosine, sine), quadrant >> 1),
          select(is_steep, right_high - angle.high, angle.high)};
}

}  // namespace ndfn::math::bessel
