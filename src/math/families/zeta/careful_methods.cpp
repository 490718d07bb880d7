//   zeta(s, q)   q > 0       a few terms, then the Euler-Maclaurin formula (DLMF 2.10.1)
//                q < 0       three such sums, for whole s
//   zeta(s)      s >= -1/2   the same at q = 1
//                below       the reflection (25.4.2)
#include "math/families/zeta/careful_methods.hpp"

#include "math/families/gamma/careful_methods.hpp"
#include "math/families/gamma/series.hpp"
#include "math/families/zeta/kernel_power_sum.hpp"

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

Dual relative_term(Dual s, LongDouble q, int k) {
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
  const LongDouble tail_share = 1 + tail_from / std::fabs(value_of(s) - 1);
  T sum = 0;
  T term = 1;
  int k = 0;
  while (q + k < tail_from) {
    sum += term;
    term = relative_term(s, q, ++k);
    if (is_negligible(term * tail_share, sum)) return sum;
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

// exp(log) factor, where a factor of 0 prevails over an overflow.
LongDouble scaled(LongDouble log, LongDouble factor) {
  return factor == 0 ? 0 : std::exp(log) * factor;
}

// zeta(s) = exp(first) second, for s < 0.
template <class T>
Pair<T> reflection_of(T s) {
  return {gamma::log_gamma(1 - s) + 2 * gamma::log_root_two_pi * (s - 1),
          2 * sin_pi(s / 2) * relative_sum(1 - s, 1)};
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

// For q < 0, the positive terms start at `above`. The negative ones start at -below and end at q.
ScaledSum scaled_hurwitz(LongDouble s, LongDouble q, bool s_is_odd) {
  if (q > 0) return {q, relative_sum(s, q)};
  const LongDouble above = q - std::floor(q);
  const LongDouble below = std::ceil(q) - q;
  if (s_is_odd && above == below) return {1 - q, relative_sum(s, 1 - q)};
  const bool cancels = s_is_odd && s * std::fabs(below - 0.5L) < 0x1p-10L;
  const LongDouble base = cancels ? 0.5L : std::fmin(above, below);
  const auto from = [&](LongDouble start) {
    return inverse_power(start / base, s) * relative_sum(s, start);
  };
  if (cancels) return {base, difference_about_half(s, below - 0.5L) + from(1 - q)};
  const LongDouble negative = from(below) - from(1 - q);
  return {base, from(above) + (s_is_odd ? -negative : negative)};
}

double at_pole(double q, bool s_is_odd) {
  if (!s_is_odd) return infinity;
  return q == 0 ? 1 / q : not_a_number;
}

LongDouble hurwitz_order_derivative(LongDouble s, LongDouble q) {
  const Dual sum = relative_sum(Dual{s, 1}, q);
  const LongDouble log_q = std::log(q);
  return scaled(-s * log_q, sum.derivative - log_q * sum.value);
}

LongDouble riemann_zeta(LongDouble s) {
  if (s == 1 || !std::isfinite(s)) return s > 1 ? 1 : not_a_number;
  if (s >= -0.5L) return relative_sum(s, 1);
  const auto [log, factor] = reflection_of(s);
  return scaled(log, factor);
}

LongDouble riemann_zeta_derivative(LongDouble s) {
  if (s == 1 || !std::isfinite(s)) return s > 1 ? 0 : not_a_number;
  if (s >= -0.5L) return relative_sum(Dual{s, 1}, 1).derivative;
  const auto [log, factor] = reflection_of(Dual{s, 1});
  return scaled(log.value, factor.derivative + log.derivative * factor.value);
}

}  // namespace ndfn::math::zeta
