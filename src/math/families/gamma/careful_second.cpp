// A quotient F of gamma functions has F'' = F (D^2 + D'), where D is a sum of digammas. Beside a
// zero of F those two terms cancel, so an argument under 1/4 is reflected (DLMF 5.5.3) and its sine
// is differentiated apart.
#include "math/families/gamma/careful_second.hpp"

#include "math/families/gamma/careful.hpp"
#include "math/families/gamma/careful_methods.hpp"
#include "math/families/gamma/careful_quotient.hpp"
#include "math/families/zeta/careful_methods.hpp"
#include "math/precise/hyper_dual.hpp"

namespace ndfn::math::gamma::second {
namespace {

constexpr LongDouble reflected_below = 0.25L;
constexpr LongDouble pi_squared = pi_l * pi_l;

bool either_is_infinite(double p, double q) {
  return std::isinf(p) || std::isinf(q);
}

LongDouble hurwitz(int s, LongDouble q) {
  const auto [base, sum] = zeta::scaled_hurwitz(s, q, s % 2 != 0);
  return sum * zeta::inverse_power(base, s);
}

LongDouble trigamma(LongDouble positive) {
  return hurwitz(2, positive);
}

LongDouble pi_cotangent(const Sum& x) {
  return pi_l * x.cosine() / x.sine();
}

LongDouble trigamma_at(const Sum& x) {
  if (x.value() > 0) return trigamma(x.value());
  return pi_squared / (x.sine() * x.sine()) - trigamma(1 - x.value());
}

// trigamma(y) - trigamma(x) for positive x and y = x + m, by Taylor's series if they are close.
LongDouble trigamma_between(LongDouble x, LongDouble y, LongDouble m) {
  if (std::fabs(m) > 0x1p-10L * x) return trigamma(y) - trigamma(x);
  LongDouble sum = 0;
  for (int k = 6; k > 0; --k) sum = -m * (sum + (k + 1) * hurwitz(k + 2, x));
  return sum;
}

// A function and its two derivatives, over the function; or at a zero, over its first derivative.
struct Ratios {
  LongDouble value;
  LongDouble first;
  LongDouble second;
};

// Of G(x) sin(pi x), where log G has the derivatives r and r1.
Ratios with_sine(const Sum& x, LongDouble r, LongDouble r1) {
  if (x.sine() == 0) return {0, 1, 2 * r};
  const LongDouble c = pi_cotangent(x);
  return {1, r + c, r * r + r1 + 2 * r * c - pi_squared};
}

// Of 1 / Gamma(x).
Ratios reciprocal_ratios(const Sum& x) {
  const LongDouble z = x.value();
  if (z <= reflected_below) return with_sine(x, -digamma(1 - z), trigamma(1 - z));
  const LongDouble psi = digamma(z);
  return {1, -psi, psi * psi - trigamma(z)};
}

// Of Gamma(y) / Gamma(x), as x and y = x + m move together.
Ratios rising_ratios(const Sum& x, const Sum& y, const Sum& m) {
  const LongDouble from = x.value();
  const LongDouble to = y.value();
  // At m = 1 it is x, so beside that it is taken as x times a quotient that is nearly constant.
  if (std::fabs(m.value() - 1) < 0x1p-4L) {
    const Ratios rest = rising_ratios(x.plus_one(), y, Sum(m.value() - 1));
    if (from == 0) return {0, 1, 2 * rest.first};
    return {rest.value, rest.first + rest.value / from, rest.second + 2 * rest.first / from};
  }
  if (from > reflected_below && to > reflected_below) {
    const LongDouble d = digamma_difference(x, y, m);
    return {1, d, d * d + trigamma_between(from, to, m.value())};
  }
  if (to >= 1 - reflected_below) {
    return with_sine(x, digamma(to) - digamma(1 - from), trigamma(to) + trigamma(1 - from));
  }
  if (from >= 1 - reflected_below) {
    const LongDouble r = digamma(1 - to) - digamma(from);
    const LongDouble c = pi_cotangent(y);
    return {1, r - c, r * r - trigamma(1 - to) - trigamma(from) + 2 * c * (c - r) + pi_squared};
  }
  const LongDouble r = -digamma_difference(Sum(1 - to), Sum(1 - from), m);
  const LongDouble smooth = r * r + trigamma_between(1 - to, 1 - from, m.value());
  if (m.sine() == 0) return {1, r, smooth};
  // The quotient S of the sines has S' / S = t and S'' = -2 pi cot(pi y) S'.
  const LongDouble twice = 2 * (r - pi_cotangent(y));
  if (x.sine() == 0) return {0, 1, twice};
  const LongDouble t = pi_l * m.sine() / (x.sine() * y.sine());
  return {1, r + t, smooth + twice * t};
}

Sum differentiated_at_zero(const Sum& x, const Ratios& ratios) {
  return ratios.value == 0 ? x.differentiated() : x;
}

// For |a| and |b| under 1/8, where the poles of B = (1 / a + 1 / b) exp(a b H) have no mixed
// derivative. By DLMF 5.7.3, H is the sum of (-1)^(k + 1) zeta(k) p_k / k from k = 2, with
// p_k = ((a + b)^k - a^k - b^k) / (a b).
LongDouble beta_beside_origin(const HyperDual& a, const HyperDual& b) {
  HyperDual h = 0;
  HyperDual p = 2;
  HyperDual a_power = a;
  HyperDual b_power = b;
  for (int k = 2; k < 32; ++k) {
    h += (k % 2 != 0 ? 1 : -1) * hurwitz(k, 1) / k * p;
    p = (a + b) * p + a_power + b_power;
    a_power *= a;
    b_power *= b;
  }
  HyperDual exprel = 1;
  for (int k = 12; k > 1; --k) exprel = 1 + a * b * h * exprel / k;
  return ((a + b) * h * exprel).mixed;
}

// The mixed derivative over B at a tiny b, with the pole of digamma(b) cancelled by Taylor's series
// for (digamma(a + b) - digamma(a)) / b - trigamma(a + b).
LongDouble beta_mixed_ratio_beside_axis(double a, double b) {
  LongDouble series = 0;
  LongDouble power = 1;
  for (int k = 1; k <= 20; ++k) {
    power *= -b;
    const LongDouble term = k * power * hurwitz(k + 2, a);
    series -= term;
    if (k > 2 && is_negligible(term, series)) break;
  }
  const Sum sum(a, b);
  return series - digamma_difference(Sum(a), sum, Sum(b)) * (digamma(1.0L + b) - digamma_at(sum));
}

bool is_outside(double n, double k) {
  return either_is_infinite(n, k) || (n < 0 && is_whole(n));
}

}  // namespace

LongDouble rgamma_in_x_x(double x) {
  if (std::isinf(x)) return x > 0 ? 0 : not_a_number;
  const Ratios ratios = reciprocal_ratios(Sum(x));
  const LongDual r = rgamma(LongDual(x, 1));
  return (ratios.value == 0 ? r.derivative : r.value) * ratios.second;
}

LongDouble beta_in_a_a(double a, double b) {
  if (either_is_infinite(a, b) || is_pole(b)) return not_a_number;
  if (a == 0) return careful_beta(a, b);
  const Sum sum(a, b);
  const Ratios ratios = rising_ratios(sum, Sum(a), Sum(-b));
  return beta_factors(Sum(a), Sum(b), differentiated_at_zero(sum, ratios)).times(ratios.second);
}

LongDouble beta_in_a_b(double a, double b) {
  if (either_is_infinite(a, b) || is_pole(a) || is_pole(b)) return not_a_number;
  if (std::fabs(a) < std::fabs(b)) return beta_in_a_b(b, a);
  if (std::fabs(a) < 0.125) return beta_beside_origin({a, 1, 0}, {b, 0, 1});
  const Sum sum(a, b);
  const Factors beta = beta_factors(Sum(a), Sum(b), sum);
  // The other forms cancel by 1 / |b|, and this one by 1 over the distance of a from a pole.
  const double from_pole = a < -0.5 ? std::fabs(a - std::rint(a)) : std::fabs(a);
  if (std::fabs(b) < 0x1p-10 && from_pole >= std::fmax(8 * std::fabs(b), 0x1p-17))
    return beta.times(beta_mixed_ratio_beside_axis(a, b));
  if (std::fabs(b) < 0x1p-20) return not_a_number;
  if (sum.value() > reflected_below || std::fabs(b) < 0x1p-6 * std::fabs(sum.sine())) {
    return beta.times(digamma_difference(Sum(a), sum, Sum(b)) *
                          digamma_difference(Sum(b), sum, Sum(a)) -
                      trigamma_at(sum));
  }
  const LongDouble reflected = digamma(1 - sum.value());
  const LongDouble r_a = digamma_at(Sum(a)) - reflected;
  const LongDouble r_b = digamma_at(Sum(b)) - reflected;
  if (sum.is_pole()) return beta_factors(Sum(a), Sum(b), sum.differentiated()).times(r_a + r_b);
  return beta.times(r_a * r_b + pi_cotangent(sum) * (r_a + r_b) - pi_squared +
                    trigamma(1 - sum.value()));
}

LongDouble betaln_in_a_a(double a, double b) {
  if (either_is_infinite(a, b) || is_pole(b)) return not_a_number;
  const Sum x(a);
  const Sum y(a, b);
  if (a > 0 && y.value() > 0) return -trigamma_between(a, y.value(), b);
  if (std::fmax(a, y.value()) >= 1 - reflected_below) return trigamma_at(x) - trigamma_at(y);
  const LongDouble smooth = -trigamma_between(1 - y.value(), 1.0L - a, b);
  if (is_whole(b)) return smooth;
  const LongDouble sines = x.sine() * y.sine();
  return smooth + pi_squared * sin_pi(b) * Sum(2.0L * a, b).sine() / (sines * sines);
}

LongDouble betaln_in_a_b(double a, double b) {
  if (either_is_infinite(a, b) || is_pole(a) || is_pole(b)) return not_a_number;
  return -trigamma_at(Sum(a, b));
}

LongDouble poch_in_x_x(double x, double m) {
  if (m == 0 || m == 1) return 0;
  if (either_is_infinite(x, m)) return not_a_number;
  const Sum end(x, m);
  const Ratios ratios = rising_ratios(Sum(x), end, Sum(m));
  return rising_factors(differentiated_at_zero(Sum(x), ratios), end, m).times(ratios.second);
}

LongDouble poch_in_x_m(double x, double m) {
  const Sum end(x, m);
  if (either_is_infinite(x, m) || end.is_pole()) return not_a_number;
  const Ratios ratios = rising_ratios(Sum(x), end, Sum(m));
  return rising_factors(differentiated_at_zero(Sum(x), ratios), end, m)
      .times(digamma_at(end) * ratios.first + trigamma_at(end) * ratios.value);
}

LongDouble poch_in_m_m(double x, double m) {
  const Sum end(x, m);
  if (either_is_infinite(x, m) || end.is_pole()) return not_a_number;
  const LongDouble psi = digamma_at(end);
  return rising_factors(Sum(x), end, m).times(psi * psi + trigamma_at(end));
}

LongDouble binom_in_n_n(double n, double k) {
  if (n < 0 && is_whole(n) && k >= 0 && is_whole(k))
    return (is_odd(k) ? -1 : 1) * binom_in_n_n((-1 - n) + k, k);
  if (is_outside(n, k)) return not_a_number;
  if (k <= 1 && is_whole(k)) return 0;
  const Sum others(n, -k, 1);
  const Ratios ratios = rising_ratios(others, Sum(n, 0, 1), Sum(k));
  return binom_times(n, Sum(k, 0, 1), differentiated_at_zero(others, ratios), ratios.second);
}

LongDouble binom_in_n_k(double n, double k) {
  if (is_outside(n, k)) return not_a_number;
  const Sum chosen(k, 0, 1);
  const Sum others(n, -k, 1);
  const Sum all(n, 0, 1);
  const Ratios u = reciprocal_ratios(chosen);
  const Ratios w = reciprocal_ratios(others);
  const LongDouble in_k = u.first * w.value - u.value * w.first;
  // The second form cancels at a small k, and the first beside a zero of 1 / Gamma(n - k + 1).
  const bool is_apart =
      others.value() > reflected_below || std::fabs(k) < 0x1p-6 * std::fabs(others.sine());
  const LongDouble ratio =
      is_apart ? digamma_difference(others, all, Sum(k)) * in_k + u.value * trigamma_at(others)
               : digamma_at(all) * in_k + u.first * w.first - u.value * w.second;
  return binom_times(n, differentiated_at_zero(chosen, u), differentiated_at_zero(others, w),
                     ratio);
}

LongDouble binom_in_k_k(double n, double k) {
  if (is_outside(n, k)) return not_a_number;
  const Sum chosen(k, 0, 1);
  const Sum others(n, -k, 1);
  if (chosen.value() > reflected_below && others.value() > reflected_below) {
    const LongDouble d = digamma_difference(chosen, others, Sum(n, -2.0L * k));
    return binom_times(n, chosen, others, d * d - trigamma_at(chosen) - trigamma_at(others));
  }
  const Ratios u = reciprocal_ratios(chosen);
  const Ratios w = reciprocal_ratios(others);
  return binom_times(n, differentiated_at_zero(chosen, u), differentiated_at_zero(others, w),
                     u.second * w.value - 2 * u.first * w.first + u.value * w.second);
}

}  // namespace ndfn::math::gamma::second
