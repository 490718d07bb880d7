#include "math/families/hypergeometric/careful_expansions.hpp"

#include <array>
#include <utility>

#include "math/families/gamma/careful_methods.hpp"
#include "math/families/hypergeometric/careful_bessel_at_root.hpp"

namespace ndfn::math::hypergeometric {
namespace {

constexpr int most_expansion_terms = 2000;
// A series that has grown this far is given up, before a long double overflows.
constexpr LongDouble largest_term = 0x1p4000L;

Approximation rounded_sum(LongDual sum, LongDual size, LongDouble count) {
  return {sum, size * ((2 * count + 16) * epsilon_l)};
}

// The sum of (p + p_shift)_s (q + q_shift)_s / (s! x^s).
Approximation divergent_series(const Parameter& p, LongDouble p_shift, const Parameter& q,
                               LongDouble q_shift, LongDouble x) {
  LongDual term = 1;
  LongDual bound = 1;
  LongDual sum = 1;
  LongDual size = 1;
  for (int count = 0; count < most_expansion_terms && size.value < largest_term; ++count) {
    const LongDouble s = count;
    const LongDual first = p.plus(s + p_shift);
    const LongDual second = q.plus(s + q_shift) / (x * (s + 1));
    term *= first * second;
    bound *= abs_parts(first) * abs_parts(second);
    sum += term;
    size += bound;
    if (is_zero(bound)) return rounded_sum(sum, size, s);
    // A parameter beside a pole makes a term small while the ratios are still large.
    const LongDouble ratio =
        (std::fabs(first.value) + 1) * (std::fabs(second.value) + 1 / std::fabs(x));
    if (ratio < 0.9L && is_negligible(bound, size)) return rounded_sum(sum, size, s);
    if (s > std::fabs(x) && first.value > 0 && second.value * x > 0) break;
  }
  return {};
}

// Only the signs count, which are those of Gamma(b) (z / 2)^(1 - b) e^z at z = 2 sqrt(-k x).
Approximation overflowing_like_i(const Kummer& m, LongDual k) {
  const LongDual z = 2 * sqrt(-k * m.x);
  const LongDouble sign = sign_of_gamma(m.b);
  const LongDouble derivative =
      m.b.derivative == 0 ? z.derivative
                          : gamma::digamma(m.b.high) - std::log(z.value / 2) + z.derivative;
  return {{sign, sign * derivative},
          {0.25L, 0.25L * (std::fabs(z.derivative) + m.b.derivative)},
          10000};
}

}  // namespace

// DLMF 13.7.2, as the mean of the two sides of the real axis.
Approximation at_large_x(const Kummer& m) {
  const LongDouble log_x = std::log(m.x);
  Prefactor exponential;
  exponential.times_gamma_ratio(m.b, m.b_less_a, m.a).times_exp(-m.b_less_a.plus(0) * log_x);
  exponential.times_exp(m.x + m.scale);
  Prefactor algebraic;
  algebraic.times_gamma_ratio(m.b, m.a, m.b_less_a).times_exp(-m.a.plus(0) * log_x);
  algebraic.times(cosine_of_half_turns(m.a)).times_exp(m.scale);

  const auto first = [&] {
    return exponential.approximation() * divergent_series(-m.a, 1, m.b_less_a, 0, m.x);
  };
  const auto second = [&] {
    return algebraic.approximation() * divergent_series(m.a, 0, -m.b_less_a, 1, -m.x);
  };
  if (exponential.is_zero()) return second();
  return algebraic.is_zero() ? first() : first() + second();
}

// Watson's lemma on DLMF 13.4.1. With c = b - a - 1, the integrand is t^(a - 1) e^(-lambda t) g(t),
// where lambda = c - x and g = ((1 - t) e^t)^c. Since (1 - t) g' = -c t g, its coefficients follow
// (n + 1) g_(n+1) = n g_n - c g_(n-1). So the terms T_n = g_n (a)_n / lambda^n follow
//
//   T_(n+1) = p (n T_n - q T_(n-1)),   p = (a + n) / (lambda (n + 1)),   q = c (a + n - 1) / lambda
Approximation at_large_b(const Kummer& m) {
  const LongDual c = m.b_less_a.plus(-1);
  const LongDual lambda = m.b_less_a.plus(-m.x) - 1;
  if (!(c.value >= 0 && lambda.value > 12 * std::sqrt(c.value) + 100)) return {};
  LongDual previous = 0;
  LongDual term = 1;
  LongDual previous_bound = 0;
  LongDual bound = 1;
  LongDual sum = 1;
  LongDual size = 1;
  for (int count = 0; count < most_expansion_terms && size.value < largest_term; ++count) {
    const LongDouble n = count;
    const LongDual p = m.a.plus(n) / (lambda * (n + 1));
    const LongDual q = c * m.a.plus(n - 1) / lambda;
    previous = std::exchange(term, p * (n * term - q * previous));
    previous_bound =
        std::exchange(bound, abs_parts(p) * (n * bound + abs_parts(q) * previous_bound));
    sum += term;
    size += bound;
    const bool falls = std::fabs(p.value) * (n + std::fabs(q.value)) < 0.5L;
    if (falls && is_negligible(bound + previous_bound, size)) {
      // The lemma integrates beyond t = 1, where every term must have died out.
      const LongDouble power = std::fmax(m.a.high + n, 0);
      if (lambda.value < power + 10 * std::sqrt(power) + 50) return {};
      Prefactor prefactor;
      prefactor.times_gamma_ratio(m.b, m.a, m.b_less_a).times_exp(-m.a.plus(0) * log(lambda));
      return prefactor.times_exp(m.scale).approximation() * rounded_sum(sum, size, n);
    }
  }
  return {};
}

// Tricomi's expansion (Abramowitz and Stegun, 13.3.7). With k = b / 2 - a and z = 2 sqrt(k x),
//
//   M = Gamma(b) e^(x / 2) (z / 2)^(1 - b) times the sum of A_n (x / z)^n J_(b - 1 + n)(z),
//
// where A_0 = 1 and (n + 1) A_(n+1) = (n + b - 1) A_(n-1) - 2 k A_(n-2). The orders stay under z,
// so that J keeps its size and may recur upward.
Oscillation at_large_a(const Kummer& m) {
  const LongDual k = (m.b_less_a.plus(0) - m.a.plus(0)) / 2;
  const LongDual v = m.b.plus(-1);
  if (std::fabs(k.value) <= std::fabs(m.x) / 2) return {};
  if (k.value * m.x < -1e7L - 100 * v.value * v.value) return {overflowing_like_i(m, k), 0};
  if (k.value * m.x < 1e4L + v.value * v.value) return {};
  const LongDual z = 2 * sqrt(k * m.x);
  const BesselAtRoot bessel((BigFloat(m.b_less_a.high) + m.b_less_a.low - m.a.high - m.a.low) *
                            (m.x / 2));
  const Approximation first = bessel.at_order(v);
  const Approximation second = bessel.at_order(v + 1);
  LongDual j = first.value;
  LongDual next = second.value;
  j.derivative += z.derivative * (v.value / z.value * j.value - next.value);
  next.derivative += z.derivative * (j.value - (v.value + 1) / z.value * next.value);
  const LongDual chain_factor{1, std::fabs(z.derivative)};
  const LongDual j_size =
      (chain_factor + LongDual(0, 2 * std::fabs(v.derivative))) * (1 / std::sqrt(z.value));

  const LongDual ratio = m.x / z;
  const LongDual cubic = 2 * k * ratio * ratio * ratio;
  std::array<LongDual, 3> terms{1, 0, 0};  // the latest first
  std::array<LongDual, 3> bounds{1, 0, 0};
  LongDual sum = j;
  LongDual size = 1;
  for (int count = 0; count < most_expansion_terms && count < z.value / 4; ++count) {
    const LongDouble n = count;
    const LongDual square = (v + n) * ratio * ratio;
    terms = {(square * terms[1] - cubic * terms[2]) / (n + 1), terms[0], terms[1]};
    bounds = {(abs_parts(square) * bounds[1] + abs_parts(cubic) * bounds[2]) * (1 / (n + 1)),
              bounds[0], bounds[1]};
    j = std::exchange(next, 2 * (v + n + 1) / z * next - j);
    sum += terms[0] * j;
    size += bounds[0];
    if (size.value > 0x1p40L) break;
    if (!is_negligible(bounds[0] + bounds[1] + bounds[2], size)) continue;
    // An error in the first two orders recurs as a multiple of J and Y, whose sums are of a size.
    const LongDouble error_factor = 2 + std::fabs(sum.value) * std::sqrt(z.value);
    const LongDual error = (first.error + second.error) * chain_factor * error_factor +
                           size * j_size * ((n + 16) * epsilon_l);
    Prefactor prefactor;
    prefactor.times_gamma(m.b).times_exp(-v * log(z / 2)).times_exp(m.x / 2 + m.scale);
    const Approximation scale = prefactor.approximation();
    return {scale * Approximation{sum, error}, abs_parts(scale.value) * j_size};
  }
  return {};
}

}  // namespace ndfn::math::hypergeometric
