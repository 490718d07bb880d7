// Both tails at a small shape a, where the lower one may be so near 1 that only its logarithm can
// give the upper. For x <= 1/2 and b x <= 9/8, by DLMF 8.17.7,
//
//   log I_x(a, b) = a log(x) - log(a B(a, b)) + log(1 + a S),   S = sum (1 - b)_n x^n / (n! (a +
//   n))
//
// from n = 1. Each term is found with an error that is small beside a. The gamma distribution is
// the limit in which b grows and z = b x stays (DLMF 8.7.3). All this holds for a < 1/2.
#pragma once

#include "math/families/incomplete/kernel_ratio.hpp"

namespace ndfn::math::incomplete {

// From here on, the complement of the lower tail is over 1/32 wherever that tail is computed.
inline constexpr double small_shape = 0.125;
// Up to here the method serves too, where x is too tiny for the others.
inline constexpr double smallish_shape = 0.5;

// a S, where S = r_1 and r_n = (x - z / n) (1 / (a + n) + r_(n+1)).
template <Grade G, Lanes V>
NDFN_OUTLINED V small_shape_sum(const V& a, const V& x, const V& z, const Mask<V>& active) {
  const V terms = select(active, mul_add(x, by_grade<G>(36, 64), by_grade<G>(11, 18)), 0.0);
  const auto step = [&](double n, Quotient<V> r) __attribute__((always_inline)) {
    const V a_plus_n = a + n;
    return Quotient<V>{neg_mul_add(z, 1 / n, x) * mul_add(a_plus_n, r.p, r.q), a_plus_n * r.q};
  };
  const auto [p, q] = recur_down(terms, Quotient<V>{0.0, 1.0}, step);
  return a * (p / q);
}

// log(Gamma(1 + a)).
template <Lanes V>
NDFN_OUTLINED V log_factorial(const double* table, const V& a) {
  return a * UsesTables::look_up<LogFactorialOverShapePieces, Grade::full>(table, a).value;
}

// delta(c + a) - delta(c) for c >= 8. Stirling's series (DLMF 5.11.1) is u p(u^2) in u = 1 / c, and
// Horner's rule gives its divided difference too. Eight terms leave under 2^-52 a.
template <Lanes V>
NDFN_LANE V stirling_error_difference(V c, V a) {
  const V u = 1.0 / c;
  const V v = 1.0 / (c + a);
  V p = -3617.0 / 122400;
  V divided = 0.0;
  const auto add = [&](double coefficient) __attribute__((always_inline)) {
    divided = mul_add(divided, v * v, p);
    p = mul_add(p, u * u, coefficient);
  };
  add(1.0 / 156);
  add(-691.0 / 360360);
  add(1.0 / 1188);
  add(-1.0 / 1680);
  add(1.0 / 1260);
  add(-1.0 / 360);
  add(1.0 / 12);
  return -a * u * v * mul_add(v * (u + v), divided, p);
}

// log(Gamma(1 + a + b) / (Gamma(1 + a) Gamma(1 + b))), by Stirling's formula at c = b + 8.
template <Lanes V>
NDFN_OUTLINED V log_binomial(const double* table, const V& a, const V& b) {
  // The product of the b + k is `product`, and that of the a + b + k exceeds it by `excess`.
  V product = b + 1.0;
  V excess = a;
  for (int k = 2; k < 8; ++k) {
    const V b_plus_k = b + static_cast<double>(k);
    excess = mul_add(excess, b_plus_k + a, a * product);
    product = product * b_plus_k;
  }
  const V c = b + 8.0;
  const V at_c = mul_add(a, logarithm(c + a), mul_sub(c - 0.5, log_one_plus(a / c), a));
  return (at_c + stirling_error_difference(c, a)) -
         (log_one_plus(excess / product) + log_factorial(table, a));
}

// -log(a B(a, b)).
template <Lanes V>
NDFN_LANE V log_leading_factor(const double* table, V a, V b) {
  return log_binomial(table, a, b) - log_one_plus(a / b);
}

// The tail with this logarithm where `is_own`, and its complement elsewhere.
template <Lanes V>
NDFN_OUTLINED V mass_of_logarithm(const V& log_mass, const Mask<V>& is_own) {
  V mass = 0.0;
  if (any(is_own)) mass = exponential(log_mass);
  if (any(!is_own)) mass = select(is_own, mass, -exp_less_one(log_mass));
  return mass;
}

// The smaller tail, from log(x^a / (a B(a, b))), a S and log(y^b). The density is I a y^b / (1 +
// a S). `is_mirrored` says that I is the upper tail.
template <Lanes V>
NDFN_OUTLINED LaneTail<V> small_shape_tail(const V& a, const V& log_leading, const V& sum,
                                           const V& log_power, const V& lambda,
                                           const Mask<V>& is_mirrored) {
  const V log_mass = log_leading + log_one_plus(sum);
  const Mask<V> is_smaller = log_mass < -std::numbers::ln2;
  const V complement = select(is_smaller, 0.0, -exp_less_one(log_mass));
  const V factor = exp_times(Extended<V>{log_power, 0.0}, a * (1.0 - complement) / (1.0 + sum));
  return {{{select(is_smaller, log_mass, 0.0), 0.0}, factor},
          select(is_smaller, 1.0, complement) / factor,
          lambda,
          agree<V>(is_smaller, is_mirrored)};
}

}  // namespace ndfn::math::incomplete
