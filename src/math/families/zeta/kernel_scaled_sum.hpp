// zeta(s, q) as a sum times base^-s, for kernels. Neither part overflows, whatever the power does.
//
//   q > 0                 the base is q; up to 8 terms, then the corrections of power_sum.hpp
//   q < 0, for a whole s  three such sums
#pragma once

#include "math/families/gamma/kernel_range.hpp"
#include "math/families/zeta/power_sum.hpp"

namespace ndfn::math::zeta {

// Within these bounds the corrections stay finite, and the sum suits gamma::scaled_by_exp.
template <Lanes V>
NDFN_LANE Mask<V> suits_scaled_sum(V s, V q) {
  return (s > 1.0) & (s < 0x1p40) & (abs(q) > 0x1p-1000) & (abs(q) < 0x1p800);
}

// (1 + excess)^-s. Under e^-200 it counts as 0, which no correction's weight can make good.
template <Lanes V>
NDFN_OUTLINED V relative_power(V s, V excess) {
  const V exponent = -s * log1p_of<Grade::full>(excess);
  return select(exponent > -200.0, exp_of_moderate<Grade::full>(at_least(exponent, -200)), V(0.0));
}

// q^s zeta(s, q) for q > 0. A lane takes no more terms once a = q + k has reached s + 12, from
// where the corrections alone are within 2^-55 (`scripts/lengths.py zeta`), or once the rest, which
// is under 1 + a / (s - 1) times its first term, is negligible.
template <Lanes V>
NDFN_OUTLINED V relative_sum(const double* bernoulli, V s, V q) {
  const V inverse_q = 1.0 / q;
  const V negligible = 0x1p-56 * (s - 1.0);
  V a = q;
  V term = 1.0;
  V sum = 0.0;
  for (int k = 1; k <= leading_terms<Grade::full>; ++k) {
    const Mask<V> goes_on = (a < s + 12.0) & (term * (s + a) > negligible);
    if (!any(goes_on)) break;
    sum = select(goes_on, sum + term, sum);
    a = select(goes_on, q + V(k), a);
    term = select(goes_on, relative_power(s, inverse_q * V(k)), term);
  }
  const Mask<V> has_tail = term * (s + a) > negligible;
  if (!any(has_tail)) return sum;
  return select(has_tail, mul_add(term, tail_weight<Grade::full>(bernoulli, s, a), sum), sum);
}

// The same in the chosen lanes, and 1 in the others.
template <Lanes V>
NDFN_LANE V sum_where(Mask<V> is_chosen, const double* bernoulli, V s, V q) {
  if (!any(is_chosen)) return 1.0;
  return select(is_chosen, relative_sum(bernoulli, s, select(is_chosen, q, V(not_a_number))),
                V(1.0));
}

// base^s zeta(s, q) for s >= 2 and q >= base. Where it is under 2^-70, its first term serves.
template <Lanes V>
NDFN_LANE V sum_beside(Mask<V> is_chosen, const double* bernoulli, V s, V q, V base) {
  const V first = relative_power(s, (q - base) / base);
  return first * sum_where(is_chosen & (first * (1.0 + q) > 0x1p-70), bernoulli, s, q);
}

// For q < 0, the positive q + k start at f, the fractional part of q, and the negative ones run
// from q to -g, where g = 1 - f. So for a whole s, with sign = (-1)^s,
//
//   zeta(s, q) = zeta(s, f) + sign (zeta(s, g) - zeta(s, 1 - q))
template <Lanes V>
struct Reflection {
  V f;
  V g;
  V sign;

  NDFN_LANE Reflection(V s, V q)
      : f(q - floor(q)),
        g(-floor(-q) - q),
        sign(negate_if_odd(V(1.0), bits_of(s + rounding_shift))) {}

  // Whether the first two sums cancel exactly.
  [[nodiscard]] NDFN_LANE Mask<V> is_balanced() const { return (sign < 0.0) & (f == g); }

  // Each sum is within s + 8 ULP, or 1024 if that is less. They are declined if they cancel so far
  // as to make that 2^-41 of the result.
  [[nodiscard]] NDFN_LANE V combined(V s, V from_f, V from_g, V beyond) const {
    const V sum = mul_add(sign, from_g - beyond, from_f);
    const Mask<V> is_sure = abs(sum) > from_f * (at_most(s + 8.0, 1024) * 0x1p-11);
    return select(is_balanced(), beyond, select(is_sure, sum, V(not_a_number)));
  }
};

// factor e^log_scale zeta(s, q), for any q but a pole. The first term alone shows whether a result
// at q > 0 overflows, and with the bound on the rest whether it is 0. The factor is at least 1 and
// under e^60 in size. Lanes that are not wanted, or settled so, take no terms.
template <Lanes V>
NDFN_OUTLINED V scaled_hurwitz_zeta(const double* bernoulli, Mask<V> is_wanted, V s, V q, V factor,
                                    const Extended<V>& log_scale) {
  const Mask<V> is_reflected = is_wanted & (q < 0.0);
  const Reflection<V> parts(s, q);
  const V nearest = select(parts.is_balanced(), 1.0 - q, lesser_of(parts.f, parts.g));
  const V base = select(is_reflected, nearest, q);
  const Extended<V> power = product_of<Grade::full>(extended_log<Grade::full>(base), -s);
  const Extended<V> leading = exact_sum(power.high, log_scale.high);
  const Extended<V> exponent = exact_sum(leading.high, leading.low + (power.low + log_scale.low));

  // 1 + q / (s - 1) is under 2^53 (1 + q), and 60 + 37 + 747 < 850.
  const V rest = at_least(reduce_log(base).e + 2.0, 2) * constants::ln2_high;
  const Mask<V> is_saturated = (exponent.high > 750.0) | (exponent.high + rest < -850.0);
  const Mask<V> needs_sum = is_wanted & !is_saturated;
  V sum = sum_where(needs_sum, bernoulli, s, base);
  if (any(is_reflected)) {
    const V farther = greater_of(parts.f, parts.g);
    const V from_farther = sum_beside(needs_sum, bernoulli, s, farther, base);
    const V beyond = sum_beside(needs_sum, bernoulli, s, 1.0 - q, base);
    const V from_f = select(parts.f < parts.g, sum, from_farther);
    const V from_g = select(parts.f < parts.g, from_farther, sum);
    sum = select(is_reflected, parts.combined(s, from_f, from_g, beyond), sum);
  }
  return gamma::scaled_by_exp(factor * sum, exponent);
}

}  // namespace ndfn::math::zeta
