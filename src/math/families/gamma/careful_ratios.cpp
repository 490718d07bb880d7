// beta, betaln, poch and binom. Finite arguments go to careful_quotient.hpp, or to a short product
// that is exact where it can be. The limits at infinity follow from Gamma(x + m) / Gamma(x) ~ x^m
// (DLMF 5.11.12).
#include "math/families/gamma/careful.hpp"
#include "math/families/gamma/careful_methods.hpp"
#include "math/families/gamma/careful_quotient.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::gamma {
namespace {

constexpr double most_factors = 64;

bool are_finite(double p, double q) {
  return std::isfinite(p) && std::isfinite(q);
}

// The limit of sign x^exponent.
double power_limit(LongDouble sign, double exponent) {
  return static_cast<double>(sign) * std::pow(infinity, exponent);
}

double alternation(double whole) {
  return is_odd(whole) ? -1 : 1;
}

Factors factors_of_beta(double a, double b) {
  return beta_factors(Sum(a), Sum(b), Sum(a, b));
}

// Where an argument is infinite or NaN.
double beta_limit(double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return not_a_number;
  if (!std::isinf(a)) return beta_limit(b, a);
  if (a > 0) return b == 0 ? 1 / b : power_limit(gamma_sign(b), -b);
  return b > 0 && is_whole(b) ? alternation(b) * 0 : not_a_number;
}

// Beside its zeros, where a float32 result needs more bits than long double's terms leave.
LongDouble refined_log_beta(quad::Real a, quad::Real b) {
  int sign = 0;
  const quad::Real first = quad::lgamma_r(a, &sign);
  if (b < 0x1p30) {
    return static_cast<LongDouble>(first + quad::lgamma_r(b, &sign) - quad::lgamma_r(a + b, &sign));
  }
  // DLMF 5.11.8.
  const quad::Real excess = a * (a - 1) / (2 * b) * (1 - (2 * a - 1) / (6 * b));
  return static_cast<LongDouble>(first - a * quad::log(b) - excess);
}

// The arguments of binom(n, k) = 1 / ((n + 1) B(k + 1, n - k + 1)).
struct Choice {
  Sum chosen;
  Sum others;
};

Choice choice_of(double n, double k) {
  return {Sum(k, 0, 1), Sum(n, -k, 1)};
}

bool is_outside_binom(double n, double k) {
  return !(n > -infinity) || std::isnan(k) || (n < 0 && is_whole(n)) ||
         (std::isinf(k) && (n < -1 || std::isinf(n)));
}

bool is_negative_count(double n, double k) {
  return n < 0 && is_whole(n) && is_whole(k);
}

// Of 1 / Gamma(k + 1), or of its derivative at a zero.
LongDouble reciprocal_sign(double k) {
  if (k > -1) return 1;
  return is_whole(k) ? -alternation(k) : -gamma_sign(k);
}

}  // namespace

double careful_beta(double a, double b) {
  if (!are_finite(a, b)) return beta_limit(a, b);
  if (a == 0 || b == 0) {
    if (is_pole(a + b) && a + b < 0) return not_a_number;
    return (a == 0 ? 1 / a : 0) + (b == 0 ? 1 / b : 0);
  }
  return static_cast<double>(factors_of_beta(a, b).times(1));
}

double careful_beta_derivative(double a, double b) {
  if (!are_finite(a, b) || a == 0 || b == 0) {
    const double value = careful_beta(a, b);
    if (std::isnan(value) || value == 0) return -value;
    if (a == 0) return -infinity;
    // Gamma(b) a^-b, or 1 / b - digamma(a) - Euler's constant.
    if (std::isinf(a)) return b == 0 ? 0 : power_limit(value > 0 ? 1 : -1, -b - 1);
    return b == 0 ? -careful_polygamma(1, a) : -value;
  }
  const Sum sum(a, b);
  if (sum.is_pole() && !is_whole(a)) {
    return static_cast<double>(beta_factors(Sum(a), Sum(b), sum.differentiated()).times(1));
  }
  return static_cast<double>(factors_of_beta(a, b).times(-digamma_difference(Sum(a), sum, Sum(b))));
}

double careful_betaln(double a, double b) {
  if (a > b) return careful_betaln(b, a);
  if (!are_finite(a, b)) {
    return is_pole(a) && b == infinity ? b : std::log(std::fabs(beta_limit(a, b)));
  }
  // B(1, b) = 1 / b.
  if (a == 1 || b == 1) return 0 - std::log(std::fabs(a * b));
  const Factors beta = factors_of_beta(a, b);
  if (beta.denominator == 0) return infinity;
  const LongDouble value =
      beta.log + (a > 0 ? 0 : std::log(std::fabs(beta.numerator / beta.denominator)));
  const bool can_refine = std::fabs(a) < (b < 0x1p30 ? 0x1p30 : 64) && !is_pole(a);
  return static_cast<double>(std::fabs(value) < 0x1p-28 && can_refine ? refined_log_beta(a, b)
                                                                      : value);
}

double careful_betaln_derivative(double a, double b) {
  if (!are_finite(a, b)) {
    if (std::isnan(careful_betaln(a, b)) || is_pole(a)) return not_a_number;
    return std::isinf(b) ? (std::isinf(a) ? not_a_number : -infinity) : 0;
  }
  if (a == 0 && !is_pole(b)) return -1 / a;
  if (is_pole(a) && is_pole(b)) return not_a_number;
  return static_cast<double>(-digamma_difference(Sum(a), Sum(a, b), Sum(b)));
}

double careful_poch(double x, double m) {
  if (std::isnan(x) || !(m > -infinity)) return not_a_number;
  if (x == -infinity) return is_whole(m) ? power_limit(alternation(m), m) : not_a_number;
  if (x == infinity) return power_limit(1, m);
  if (m == infinity) return is_pole(x) ? 0 : power_limit(gamma_sign(x), 1);
  if (is_whole(m) && m >= 0 && m <= most_factors) {
    LongDouble product = 1;
    for (int k = 0; k < m; ++k) product *= LongDouble{x} + k;
    return product == 0 ? 0 : static_cast<double>(product);
  }
  return static_cast<double>(rising_factors(Sum(x), Sum(x, m), m).times(1));
}

double careful_poch_derivative(double x, double m) {
  if (!are_finite(x, m)) {
    const double value = careful_poch(x, m);
    if (std::isnan(value)) return value;
    if (std::isinf(m)) return is_pole(x) ? power_limit(alternation(x), 1) : value;
    return m == 0 ? 0 : power_limit(std::copysign(1.0, m) * (x < 0 ? -alternation(m) : 1), m - 1);
  }
  const Sum start(x);
  const Sum end(x, m);
  if (start.is_pole() && !end.is_pole()) {
    return static_cast<double>(rising_factors(start.differentiated(), end, m).times(1));
  }
  return static_cast<double>(
      rising_factors(start, end, m).times(digamma_difference(start, end, Sum(m))));
}

double careful_poch_m_derivative(double x, double m) {
  if (x == -infinity) return not_a_number;
  if (!are_finite(x, m)) return m == 0 ? x : careful_poch(x, m);
  const Sum end(x, m);
  return static_cast<double>(rising_factors(Sum(x), end, m).times(digamma_at(end)));
}

double careful_binom(double n, double k) {
  if (is_negative_count(n, k)) {
    // DLMF 1.2.6, and the symmetry between k and n - k.
    if (k >= 0) return alternation(k) * careful_binom((-1 - n) + k, std::fmin(k, -1 - n));
    return k > n ? 0 : alternation(n) * alternation(k) * careful_binom(-1 - k, -1 - n);
  }
  if (is_outside_binom(n, k)) return not_a_number;
  if (std::isinf(k) || (k < 0 && is_whole(k))) return 0;
  if (std::isinf(n)) return power_limit(reciprocal_sign(k), k);
  const double fewest = is_whole(n) && is_whole(k) && k <= n ? std::fmin(k, n - k) : k;
  if (is_whole(fewest) && fewest <= most_factors) {
    LongDouble product = 1;
    for (int j = 0; j < fewest; ++j) product = product * (LongDouble{n} - j) / (j + 1);
    return product == 0 ? 0 : static_cast<double>(product);
  }
  const auto [chosen, others] = choice_of(n, k);
  return static_cast<double>(binom_times(n, chosen, others, 1));
}

double careful_binom_derivative(double n, double k) {
  if (is_negative_count(n, k) && k >= 0) {
    return k == 0 ? 0
                  : careful_binom(n, k) *
                        static_cast<double>(-digamma_difference(LongDouble{-n}, LongDouble{k}));
  }
  if (is_outside_binom(n, k)) return not_a_number;
  if (std::isinf(k) || (k <= 0 && is_whole(k))) return 0;
  if (std::isinf(n)) return power_limit(std::copysign(1.0, k) * reciprocal_sign(k), k - 1);
  const auto [chosen, others] = choice_of(n, k);
  if (others.is_pole()) {
    return static_cast<double>(binom_times(n, chosen, others.differentiated(), 1));
  }
  return static_cast<double>(
      binom_times(n, chosen, others, digamma_difference(others, Sum(n, 0, 1), Sum(k))));
}

double careful_binom_k_derivative(double n, double k) {
  if (is_outside_binom(n, k)) return not_a_number;
  if (!are_finite(n, k)) return std::isinf(k) || k < 0 ? 0 : infinity;
  const auto [chosen, others] = choice_of(n, k);
  if (chosen.is_pole()) {
    return static_cast<double>(binom_times(n, chosen.differentiated(), others, 1));
  }
  if (others.is_pole()) {
    return static_cast<double>(binom_times(n, chosen, others.differentiated(), -1));
  }
  return static_cast<double>(binom_times(
      n, chosen, others, digamma_difference(chosen, others, Sum(n, -2 * LongDouble{k}))));
}

}  // namespace ndfn::math::gamma
