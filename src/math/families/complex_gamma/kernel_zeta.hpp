// Riemann's zeta function of s = sigma + it, for t >= 0.
//
//   |s| < 1                  the Taylor series of zeta(s) - 1 / (s - 1)
//   sigma > 20               the first 16 terms of its own series, or 3 beyond 60
//   -1/4 <= sigma <= 20      the Euler-Maclaurin formula (DLMF 25.2.9), with about |s| / 3 terms
//   sigma < -1/4             reflection (DLMF 25.4.2)
//   t > 4096, |sigma| <= 20  the careful path, by the Riemann-Siegel formula
#pragma once

#include "math/families/complex_gamma/jet.hpp"
#include "math/families/complex_gamma/kernel_gamma.hpp"

namespace ndfn::math::complex_gamma {

inline constexpr double least_unreflected = -0.25;
inline constexpr double short_sum_start = 20;
inline constexpr double longest_sum_height = 4096;
inline constexpr int maclaurin_terms = 24;

// The kernel's table has the series of the gamma functions, then the Taylor coefficients about 0,
// and then the two parts of each log n.
inline constexpr int taylor_terms = 20;
inline constexpr int taylor_coefficients = 3 * series_length;
inline constexpr int logarithms = taylor_coefficients + taylor_terms;
inline constexpr int logarithm_count = 1450;
Table zeta_table();

struct UsesZetaTable {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return zeta_table();
  }
};

template <Lanes V>
NDFN_LANE Twofold<V> log_of_whole(TableOf<V> table, int n) {
  if constexpr (is_long<V>) return twofold_log(Twofold<V>(n));
  return Extended<V>{table[logarithms + 2 * n], table[logarithms + 2 * n + 1]};
}

// n^-s, from log n. A phase that is too large to reduce may stand only in a term that vanishes.
template <int Order, Lanes V>
NDFN_LANE Jet<Order, V> inverse_power(Twofold<V> log, TwofoldComplex<V> s) {
  const Complex<V> value = times_exp(Complex<V>{1.0, 0.0}, {-(log * s.re), -(log * s.im)});
  return Jet<Order, V>::exponential(value, {-log.high, 0.0});
}

// The tail after N - 1 terms is N^-s times
//
//   N / (s - 1) + 1/2 + the sum of B_2k / (2k)! s (s + 1) ... (s + 2k - 2) N^(1 - 2k).
//
// The ratio of those terms is about (|s + 2k| / (2 pi N))^2.
template <int Order, Lanes V>
NDFN_LANE Jet<Order, V> maclaurin_factor(TableOf<V> table, Complex<V> s, Complex<V> less_one, V n) {
  using J = Jet<Order, V>;
  const V step = 1.0 / n;
  const J scaled = J{s, {1.0, 0.0}} * step;
  J sum{{0.0, 0.0}};
  for (int k = maclaurin_terms; k > 0; --k) {
    sum = sum * (scaled + (2.0 * k - 1) * step) * (scaled + (2.0 * k) * step) +
          V(table[bernoulli_over_factorials + k - 1]);
  }
  const Complex<V> pole = reciprocal(less_one);
  return sum * scaled + J{pole, -(pole * pole), pole * pole * pole * V(2.0)} * n + V(0.5);
}

template <int Order, Lanes V>
NDFN_LANE Jet<Order, V> summed_zeta(TableOf<V> table, TwofoldComplex<V> s) {
  using J = Jet<Order, V>;
  const Mask<V> is_short = s.re.high > short_sum_start;
  const V size = sqrt(norm(leading(s)));
  const V n = select(is_short, select(s.re.high > 60.0, V(4.0), V(17.0)),
                     floor(is_long<V> ? mul_add(size, 0.42, 10.0) : mul_add(size, 0.35, 8.0)));
  J sum{{0.0, 0.0}};
  for (int k = static_cast<int>(largest(n)) - 1; k > 1; --k) {
    sum = sum + inverse_power<Order>(log_of_whole<V>(table, k), s) *
                    select(n > static_cast<double>(k), V(1.0), V(0.0));
  }
  if (!any(!is_short)) return sum + V(1.0);
  const Complex<V> near = select(is_short, Complex<V>{2.0, 0.0}, leading(s));
  const Complex<V> less_one{select(is_short, V(1.0), (s.re - V(1.0)).high), near.im};
  const J tail = inverse_power<Order>(twofold_log(Twofold<V>(n)), s) *
                 maclaurin_factor<Order>(table, near, less_one, n);
  sum.value = select(is_short, sum.value, sum.value + tail.value);
  if (Order > 0 && any(!is_short))
    sum = {sum.value, sum.first + tail.first, sum.second + tail.second};
  return sum + V(1.0);
}

// zeta(s) / zeta(1 - s) = 2 (2 pi)^(s - 1) sin(pi s / 2) Gamma(1 - s) is the scaled sine of
// pi s / 2, times this factor and exponential.
template <Lanes V>
struct ReflectionFactor {
  Complex<V> factor;
  TwofoldComplex<V> exponent;
};

// For sigma <= 0, where Gamma(1 - s) = -s Gamma(-s).
template <Lanes V>
NDFN_LANE ReflectionFactor<V> reflection_factor(TableOf<V> table, Complex<V> s) {
  const GammaParts<V> gamma = right_gamma(table, Complex<V>{-s.re, s.im});
  const Twofold<V> log = NDFN_CONSTANT(log_two_pi);
  return {-s / conj(gamma.denominator),
          {gamma.exponent.re + (log * s.re - log) + NDFN_CONSTANT(pi) * (0.5 * s.im),
           log * s.im - gamma.exponent.im}};
}

template <Lanes V>
NDFN_LANE TwofoldComplex<V> mirror_image(Complex<V> s) {
  return {exact_sum(V(1.0), -s.re), s.im};
}

struct ZetaAboutZero : UsesZetaTable {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V sigma, V t) {
    return norm(Complex<V>{sigma, t}) < 1.0;
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(const double* table, V sigma, V t) {
    const Complex<V> s{sigma, t};
    Complex<V> sum{0.0, 0.0};
    for (int k = taylor_terms - 1; k >= 0; --k)
      sum = mul_add(sum, s, V(table[taylor_coefficients + k]));
    return sum + reciprocal(s - V(1.0));
  }
};

// 2^-s underflows there.
struct ZetaAtOne {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V sigma, V t) {
    return (sigma > 1076.0) & (sigma + abs(t) < infinity);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V /*sigma*/, V /*t*/) {
    return {1.0, 0.0};
  }
};

template <bool Left>
struct ZetaOnSide : UsesZetaTable {
  static constexpr int sort_by = 1;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V sigma, V t) {
    const V right = Left ? 1.0 - sigma : sigma;
    const V size = abs(sigma) + abs(t);
    return (Left ? sigma < least_unreflected : sigma >= least_unreflected) & (size < 0x1p40) &
           ((abs(t) <= longest_sum_height) | (right > short_sum_start)) &
           (abs(sigma - 1.0) + abs(t) > 0x1p-100) & ((abs(t) > 0x1p-100) | (t == 0.0));
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(const double* table, V sigma, V t) {
    const Complex<V> s =
        select(covers(sigma, t), Complex<V>{sigma, abs(t)}, Complex<V>{Left ? -1.0 : 2.0, 0.0});
    Complex<V> value =
        unless_cancelled(summed_zeta<0>(table, Left ? mirror_image(s) : twofold(s)).value, V(1.0));
    if constexpr (Left) {
      const auto [factor, exponent] = reflection_factor(table, s);
      const Mask<V> is_coarse =
          (rough_size(s) > largest_gamma_argument) & (exponent.re.high < 1000.0);
      value = times_exp(factor * scaled_sine_and_cosine(s * V(0.5)).first * conj(value), exponent);
      value.re = select(is_coarse, V(not_a_number), value.re);
    }
    return {value.re, select(t == 0.0, t, negate_by(value.im, t))};
  }
};

struct Zeta : ComplexKernel<2, ZetaAboutZero, ZetaAtOne, ZetaOnSide<false>, ZetaOnSide<true>> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V sigma, V t) {
    return found.undefined((sigma == 1.0) & (t == 0.0))
        .at((sigma == infinity) & (abs(t) < infinity), 1.0, 0.0);
  }
};

}  // namespace ndfn::math::complex_gamma
