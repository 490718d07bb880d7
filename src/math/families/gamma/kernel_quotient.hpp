// Quotients of gamma functions at arguments of any sign and size, as a fraction times an
// exponential. Each gamma function is brought to an argument of 1 or more:
//
//   0 < x < 1   Gamma(x) = Gamma(x + 1) / x (DLMF 5.5.1)
//   x <= 0      Gamma(x) = pi / (sin(pi x) Gamma(1 - x)) (5.5.3)
//
// There Stirling's formula (5.11.1) holds with the tabled error delta(x), and its large terms are
// cancelled by hand. What is left has one sign, so the exponent is within a few ULP: 4e-13 at most,
// where a double can hold the result. A sum of arguments comes in two parts, for its sine's sake.
#pragma once

#include "math/core/trig.hpp"
#include "math/families/gamma/kernel_core.hpp"
#include "math/families/gamma/kernel_range.hpp"

namespace ndfn::math::gamma {

// numerator e^log / denominator.
template <Lanes V>
struct LogScaled {
  V log;
  V numerator;
  V denominator;
};

// Within these bounds no fraction here leaves the range of scaled_by_exp by underflow or overflow,
// and the low part of a negative sum is too small to take an angle out of its reduced range.
template <Lanes V>
NDFN_LANE Mask<V> suits_quotient(V x) {
  return (abs(x) > 0x1p-160) & (x < 0x1p160) & (x > -0x1p40);
}

// For x >= 1. Beyond the table's end, 1 / (12 x) is within 2^-44.
template <Lanes V>
NDFN_OUTLINED V any_stirling_error(const double* table, V x) {
  const Mask<V> is_tabled = is_on_grid<StirlingErrorPieces>(x);
  if (!any(is_tabled)) return (1.0 / 12) / x;
  const V tabled = Piecewise<StirlingErrorPieces>::evaluate<Grade::full>(table, x);
  return any(!is_tabled) ? select(is_tabled, tabled, (1.0 / 12) / x) : tabled;
}

// sin(pi x) and cos(pi x), for |x| < 2^42.
template <Lanes V>
NDFN_OUTLINED Pair<V> wave_at(const Extended<V>& x) {
  const V shifted = mul_add(x.high, 2.0, rounding_shift);
  const V rest = neg_mul_add(shifted - rounding_shift, 0.5, x.high) + x.low;
  const Angle<V> angle{bits_of(shifted), times_pi<Grade::full>(rest)};
  return {sine_of<Grade::full>(angle), cosine_of<Grade::full>(angle)};
}

// The same where x <= 0. Elsewhere it means nothing.
template <Lanes V>
NDFN_LANE Pair<V> wave_if_reflected(const Extended<V>& x) {
  return any(x.high <= 0.0) ? wave_at(x) : Pair<V>{1.0, 1.0};
}

template <Lanes V>
NDFN_LANE V complement_of(Extended<V> x) {
  return (1.0 - x.high) - x.low;
}

// n - k + 1, which may be far smaller than n and k.
template <Lanes V>
NDFN_LANE Extended<V> others_of(V n, V k) {
  const Extended<V> difference = exact_sum(n, -k);
  const Extended<V> others = exact_sum(difference.high, V(1.0));
  return exact_sum(others.high, others.low + difference.low);
}

// For positive a and b. Let p and q be the lesser and the greater, raised to 1 or more, and s their
// sum. Then
//
//   B(p, q) = sqrt(2 pi s / (p q)) (p / s)^p (1 + p / q)^-q e^(delta(p) + delta(q) - delta(s))
template <Lanes V>
NDFN_LANE LogScaled<V> positive_beta(const double* table, V a, V b) {
  const V lesser = lesser_of(a, b);
  const V greater = greater_of(a, b);
  const V p = select(lesser < 1.0, lesser + 1.0, lesser);
  const V q = select(greater < 1.0, greater + 1.0, greater);
  const V s = p + q;
  const V steps = select(lesser < 1.0, a + b, V(1.0)) * select(greater < 1.0, p + greater, V(1.0));
  const V deltas =
      any_stirling_error(table, p) + (any_stirling_error(table, q) - any_stirling_error(table, s));
  const V ratio = p / s;
  const V powers = mul_sub(p, log_of_normal<Grade::full>(ratio), q * log1p_of<Grade::full>(p / q));
  return {powers + deltas, std::numbers::sqrt2 / std::numbers::inv_sqrtpi * steps,
          sqrt(ratio * q) * (at_most(lesser, 1) * at_most(greater, 1))};
}

// B(a, b), given s = a + b. With a <= b, and S(x) = sin(pi x), it is
//
//   a > 0        B(a, b)
//   s > 0 >= a   pi / (b S(a) B(1 - a, s))
//   b > 0 >= s   S(s) B(b, 1 - s) / S(a), by l'Hopital's rule where both sines are 0
//   b <= 0       pi S(s) / ((1 - s) S(a) S(b) B(1 - a, 1 - b))
template <Lanes V>
NDFN_OUTLINED LogScaled<V> any_beta(const double* table, const Extended<V>& first,
                                    const Extended<V>& second, const Extended<V>& s) {
  const Extended<V> a = select_extended(first.high < second.high, first, second);
  const Extended<V> b = select_extended(first.high < second.high, second, first);
  const Mask<V> is_plain = a.high > 0.0;
  const Mask<V> sum_is_positive = s.high > 0.0;
  const Mask<V> is_third = (b.high > 0.0) & !sum_is_positive;
  const V other = select(sum_is_positive, s.high, complement_of(select_extended(is_third, s, b)));
  const LogScaled<V> beta =
      positive_beta(table, select(is_plain | is_third, b.high, complement_of(a)),
                    select(is_plain, a.high, other));
  if (!any(!is_plain)) return beta;

  const Pair<V> at_a = wave_at(a);
  const Pair<V> at_s = wave_if_reflected(s);
  const Mask<V> has_limit = is_third & (at_a.first == 0.0) & (at_s.first == 0.0);
  const V sine_a = select(has_limit, at_a.second, at_a.first);
  const V sine_s = select(sum_is_positive, V(1.0), select(has_limit, at_s.second, at_s.first));
  const V divisor = select(sum_is_positive, b.high, complement_of(s) * wave_if_reflected(b).first);
  const V numerator = select(is_third, beta.numerator, constants::pi_high * beta.denominator);
  const V denominator = select(is_third, beta.denominator, divisor * beta.numerator);
  return {select(is_plain | is_third, beta.log, -beta.log),
          select(is_plain, beta.numerator, numerator * sine_s),
          select(is_plain, beta.denominator, denominator * sine_a)};
}

inline constexpr auto product_constant = static_cast<double>(2 * log_root_two_pi - 0.5L);

// Gamma(y) / Gamma(x), where y = x + m. Let p <= q be what x and y are brought to, and d = q - p,
// which comes from m. If x and y have one sign, the exponent is that of
//
//   log(Gamma(q) / Gamma(p)) = d (log(q) - 1) + (p - 1/2) log1p(d / p) + delta(q) - delta(p)
//
// or its negative. Otherwise it is that of log Gamma(q) + log Gamma(p), or its negative.
template <Lanes V>
NDFN_OUTLINED LogScaled<V> any_rising(const double* table, V x, V m) {
  const Extended<V> y = exact_sum(x, m);
  const Mask<V> x_is_positive = x > 0.0;
  const Mask<V> y_is_positive = y.high > 0.0;
  const Mask<V> is_ratio = (x_is_positive & y_is_positive) | !(x_is_positive | y_is_positive);
  const V x_step = select(x_is_positive & (x < 1.0), V(1.0), V(0.0));
  const V y_step = select(y_is_positive & (y.high < 1.0), V(1.0), V(0.0));
  const V from = select(x_is_positive, x + x_step, 1.0 - x);
  const V to = select(y_is_positive, y.high + y_step, complement_of(y));
  const V rise = m + (y_step - x_step);
  const V d = abs(rise);
  const V p = lesser_of(from, to);
  const V q = greater_of(from, to);

  const V of_q = select(is_ratio, d, q - 0.5) * (log_of_normal<Grade::full>(q) - 1.0);
  const V of_p = (p - 0.5) * log1p_of<Grade::full>(select(is_ratio, d / p, p - 1.0));
  const V delta_p = any_stirling_error(table, p);
  const V rest =
      any_stirling_error(table, q) + select(is_ratio, -delta_p, delta_p + product_constant - p);
  const V log = negate_by(of_q + (of_p + rest), select(is_ratio, rise, m));

  const Pair<V> at_x = wave_if_reflected(Extended<V>{x, 0.0});
  const Pair<V> at_y = wave_if_reflected(y);
  const Mask<V> has_limit = is_ratio & (at_x.first == 0.0) & (at_y.first == 0.0);
  const V sine_x = select(has_limit, at_x.second, at_x.first);
  const V sine_y = select(has_limit, at_y.second, at_y.first);
  return {log, select(x_is_positive, at_most(x, 1), sine_x * std::numbers::inv_pi),
          select(y_is_positive, at_most(y.high, 1), sine_y * std::numbers::inv_pi)};
}

// The number times a factor. A pole is declined, and an exact zero is positive.
template <Lanes V>
NDFN_OUTLINED V times(const LogScaled<V>& a, V factor) {
  return scaled_by_exp(factor * a.numerator / a.denominator + 0.0, Extended<V>{a.log, 0.0});
}

}  // namespace ndfn::math::gamma
