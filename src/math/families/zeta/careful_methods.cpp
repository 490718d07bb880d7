//   zeta(s, q)   q > 0       a few terms, then the Euler-Maclaurin formula (DLMF 2.10.1)
//                q < 0       three such sums, for whole s
//   zeta(s)      s >= -1/2   the same at q = 1
//                s < -1/2    the reflection (25.4.2)
#include "math/families/zeta/careful_methods.hpp"

#include "math/families/gamma/careful_methods.hpp"
#include "math/families/gamma/series.hpp"
#include "math/families/zeta/power_sum.hpp"
#include "math/precise/scaled.hpp"

namespace ndfn::math::zeta {
namespace {

constexpr auto tail_series = gamma::tabulate<gamma::bernoulli_count>(
    [](std::size_t k) { return gamma::bernoulli_over_factorial[k]; });

bool is_small_whole(LongDouble s) {
  return s > 0 && s <= 128 && static_cast<int>(static_cast<double>(s)) == s;
}

LongDouble whole_power(LongDouble base, LongDouble s) {
  LongDouble power = 1;
  for (auto rest = static_cast<int>(static_cast<double>(s)); rest > 0; rest /= 2, base *= base) {
    if (rest % 2 != 0) power *= base;
  }
  return power;
}

// (1 + k / q)^-s.
LongDouble relative_term(LongDouble s, LongDouble q, int k) {
  return is_small_whole(s) ? whole_power(q / (q + k), s) : std::exp(-s * std::log1p(k / q));
}

LongDual relative_term(LongDual s, LongDouble q, int k) {
  return exp(-s * std::log1p(k / q));
}

// a^s zeta(s, a), to 2^-64 where a >= 9 + s / 2.
template <class T>
T euler_maclaurin(T s, LongDouble a) {
  T sum = a / (s - 1) + 0.5L;
  T factor = s / a;
  const LongDouble step = 1 / (a * a);
  for (const LongDouble coefficient : tail_series) {
    const T term = coefficient * factor;
    sum += term;
    if (is_negligible(term, sum)) break;
    factor *= (s + 1) * (s + 2) * step;
    s += 2;
  }
  return sum;
}

// q^s zeta(s, q). For a large s the terms fall by e^-2 or more, so there are never over 30.
template <class T>
T relative_sum(T s, LongDouble q) {
  const LongDouble tail_from = 9 + value_of(s) / 2;
  // The rest of the sum is at most this many times its first term.
  const LongDouble tail_bound = 1 + tail_from / std::fabs(value_of(s) - 1);
  T sum = 0;
  T term = 1;
  int k = 0;
  while (q + k < tail_from) {
    sum += term;
    term = relative_term(s, q, ++k);
    if (is_negligible(term * tail_bound, sum)) return sum;
  }
  return sum + term * euler_maclaurin(s, q + k);
}

// 2^-s (zeta(s, 1/2 - h) - zeta(s, 1/2 + h)) by Taylor's series, for |s h| < 2^-10.
LongDouble difference_about_half(LongDouble s, LongDouble h) {
  LongDouble sum = 0;
  LongDouble factor = 4 * s * h;
  for (int j = 1; j <= 5; j += 2) {
    sum += factor * relative_sum(s + j, 0.5L);
    factor *= (s + j) * (s + j + 1) * (4 * h * h) / ((j + 1) * (j + 2));
  }
  return sum;
}

// zeta(s) = 2 (2 pi)^(s - 1) Gamma(1 - s) sin(pi s / 2) zeta(1 - s), for s < 0.
template <class T>
ExpScaled<T> by_reflection(T s) {
  return {2 * sin_pi(s / 2) * relative_sum(1 - s, 1),
          gamma::log_gamma(1 - s) + 2 * gamma::log_root_two_pi * (s - 1)};
}

}  // namespace

Table bernoulli_table() {
  static constexpr auto numbers = [] {
    std::array<double, gamma::bernoulli_count> rounded{};
    for (std::size_t k = 0; k < rounded.size(); ++k) {
      rounded[k] = static_cast<double>(tail_series[k]);
    }
    return rounded;
  }();
  return table_of(numbers);
}

LongDouble inverse_power(LongDouble base, LongDouble s) {
  return is_small_whole(s) ? 1 / whole_power(base, s) : std::exp(-s * std::log(base));
}

// For q < 0, the positive q + k start at f, the fractional part of q, and the negative ones run
// from q to -g, where g = 1 - f. So zeta(s, q) = zeta(s, f) + (-1)^s (zeta(s, g) - zeta(s, 1 - q)).
ScaledSum scaled_hurwitz(LongDouble s, LongDouble q, bool s_is_odd) {
  if (q > 0) return {q, relative_sum(s, q)};
  const LongDouble f = q - std::floor(q);
  const LongDouble g = std::ceil(q) - q;
  if (s_is_odd && f == g) return {1 - q, relative_sum(s, 1 - q)};
  const bool cancels = s_is_odd && s * std::fabs(g - 0.5L) < 0x1p-10L;
  const LongDouble base = cancels ? 0.5L : std::fmin(f, g);
  const auto from = [&](LongDouble start) {
    return inverse_power(start / base, s) * relative_sum(s, start);
  };
  if (cancels) return {base, difference_about_half(s, g - 0.5L) + from(1 - q)};
  const LongDouble negative = from(g) - from(1 - q);
  return {base, from(f) + (s_is_odd ? -negative : negative)};
}

double at_pole(double q, bool s_is_odd) {
  if (!s_is_odd) return infinity;
  return q == 0 ? 1 / q : not_a_number;
}

LongDouble hurwitz_order_derivative(LongDouble s, LongDouble q) {
  const LongDual sum = relative_sum(LongDual{s, 1}, q);
  const LongDouble log_q = std::log(q);
  return unscaled(derivative_of({sum, {-s * log_q, -log_q}}));
}

LongDouble riemann_zeta(LongDouble s) {
  if (s == 1 || !std::isfinite(s)) return s > 1 ? 1 : not_a_number;
  if (s >= -0.5L) return relative_sum(s, 1);
  return unscaled(by_reflection(s));
}

LongDouble riemann_zeta_derivative(LongDouble s) {
  if (s == 1 || !std::isfinite(s)) return s > 1 ? 0 : not_a_number;
  if (s >= -0.5L) return relative_sum(LongDual{s, 1}, 1).derivative;
  return unscaled(derivative_of(by_reflection(LongDual{s, 1})));
}

LongDouble zeta_less_one(LongDouble s) {
  if (!(s > 1)) return riemann_zeta(s) - 1;
  if (std::isinf(s)) return 0;
  const auto [base, sum] = scaled_hurwitz(s, 2, false);
  return sum * inverse_power(base, s);
}

}  // namespace ndfn::math::zeta
