// K at two orders mu and mu + 1 with |mu| <= 1/2, by Temme's methods (J. Comput. Phys. 19, 1975).
//
//   x < 1    his series
//   x >= 1   his backward recurrence for U (DLMF 10.39.6)
//
// The edge at x = 1 is a matter of speed: the series lengthens with x, and the recurrence as 1 / x.
// `scripts/lengths.py modified_bessel` checks the lengths of both. T is V, or Dual<V> for the
// derivative in the order.
#pragma once

#include <numbers>

#include "math/core/dual.hpp"
#include "math/families/bessel/temme.hpp"

namespace ndfn::math::modified_bessel {

template <Lanes V>
NDFN_LANE Dual<V> mul_sub(Dual<V> a, V b, Dual<V> c) {
  return {mul_sub(a.value, b, c.value), mul_sub(a.derivative, b, c.derivative)};
}

// The even or odd part of 1 / Gamma(1 + mu), as a polynomial in mu^2, from its term K up.
template <std::size_t Parity, std::size_t K = 0, class T>
NDFN_LANE T temme_gamma(T square) {
  constexpr double coefficient =
      fit_coefficient<Grade::full, bessel::reciprocal_gamma_part<Parity>, K>;
  if constexpr (K + 1 == fit_terms<Grade::full, bessel::reciprocal_gamma_part<Parity>>) {
    return T(coefficient);
  } else {
    return mul_add(temme_gamma<Parity, K + 1>(square), square, coefficient);
  }
}

// What the series needs of the order alone.
template <class T>
struct TemmeOrder {
  T mu;
  T of_cosh;  // Gamma(1 + mu) Gamma(1 - mu) Gamma_1 / 2
  T of_sinh;  // Gamma(1 + mu) Gamma(1 - mu) Gamma_2 / 2
};

template <class T>
NDFN_OUTLINED TemmeOrder<T> temme_order(T mu) {
  const T gamma1 = -temme_gamma<1>(mu * mu);
  const T gamma2 = temme_gamma<0>(mu * mu);
  // The factors are 1 / Gamma(1 + mu) and 1 / Gamma(1 - mu).
  const T scale = 0.5 / (mul_add(-mu, gamma1, gamma2) * mul_add(mu, gamma1, gamma2));
  return {mu, scale * gamma1, scale * gamma2};
}

template <class T>
struct Hyperbolics {
  T plus;   // e^sigma
  T minus;  // e^-sigma
  T sinh;   // 2 sinh(sigma) / mu
};

// For sigma = mu l.
template <Lanes V>
NDFN_LANE Hyperbolics<V> hyperbolics_of(V mu, V l) {
  const V abs_mu = abs(mu) + 0x1p-100;  // keeps sinh(sigma) / mu from 0 / 0
  const V less_one = expm1_of<Grade::full>(abs_mu * l);
  const V large = less_one + 1.0;
  const V small = 1.0 / large;
  return {select(mu < 0.0, small, large), select(mu < 0.0, large, small),
          mul_add(less_one, small, less_one) / abs_mu};
}

// The derivative of the quotient cancels for |sigma| < 1/16. There its series is within 2^-37.
template <Lanes V>
NDFN_LANE Hyperbolics<Dual<V>> hyperbolics_of(Dual<V> mu, V l) {
  const auto [plus, minus, sinh] = hyperbolics_of(mu.value, l);
  const V sigma = mu.value * l;
  const V square = sigma * sigma;
  const V series = mul_add(mul_add(square, 1.0 / 420, 1.0 / 15), square, 2.0 / 3) * (sigma * l * l);
  const V quotient = mul_sub(plus + minus, l, sinh) / mu.value;
  return {{plus, plus * l}, {minus, -minus * l}, {sinh, select(square < 0x1p-8, series, quotient)}};
}

// Temme's series for x < 1. With c_k = (x^2 / 4)^k / k! and sigma = mu log(2 / x),
//
//   K_mu = sum of c_k f_k,   (x / 2) K_(mu + 1) = sum of c_k (p_k - k f_k)
//
//   f_0 = Gamma(1 + mu) Gamma(1 - mu) (Gamma_1 cosh(sigma) + Gamma_2 sinh(sigma) / mu)
//   p_0 = e^sigma Gamma(1 + mu) / 2     p_k = p_(k - 1) / (k - mu)
//   q_0 = e^-sigma Gamma(1 - mu) / 2    q_k = q_(k - 1) / (k + mu)
//   f_k = (k f_(k - 1) + p_(k - 1) + q_(k - 1)) / (k^2 - mu^2)
//
// The code's f, p and q include c_k. Up to k = 9, the sums at x = 1 are within 2^-55.
template <class T, Lanes V>
NDFN_OUTLINED Pair<T> near_pair(const TemmeOrder<T>& order, V x) {
  const T mu = order.mu;
  const auto [plus, minus, sinh] = hyperbolics_of(mu, -log_of_normal<Grade::full>(0.5 * x));
  T f = mul_add(order.of_cosh, plus + minus, order.of_sinh * sinh);
  T p = mul_add(mu, order.of_cosh, order.of_sinh) * plus;
  T q = mul_add(-mu, order.of_cosh, order.of_sinh) * minus;
  Pair<T> sums{f, p};
  for (int i = 1; i <= 9; ++i) {
    const double k = i;
    const T ratio = x * x / (4 * k * mul_add(-mu, mu, k * k));
    f = mul_add(f, k, p + q) * ratio;
    p = p * ((k + mu) * ratio);
    q = q * ((k - mu) * ratio);
    sums = {sums.first + f, sums.second + mul_add(f, -k, p)};
  }
  return sums;
}

// The pair for x >= 1. The u_k are one multiple of U(mu + 1/2 + k, 2 mu + 1, 2 x).
// With w_k = (k - 1/2)^2 - mu^2 and S = the sum of u_k w_1 w_2 ... w_k / k!,
//
//   u_(k - 1)      = 2 (x + k) u_k - w_(k + 1) u_(k + 1)
//   e^x K_mu       = sqrt(pi / (2 x)) u_0 / S
//   e^x K_(mu + 1) = sqrt(pi / (2 x)) (u_0 + ((mu + 1/2) u_0 - w_1 u_1) / x) / S
template <Grade G, class T, Lanes V>
NDFN_LANE Pair<T> far_pair(T mu, V x) {
  // The start a / x + b keeps the error under 2^-29 at single grade and 2^-53 at full. For the
  // derivative in the order it is under 2^-41.
  const V inverse = 1.0 / x;
  V depth = G == Grade::single ? mul_add(inverse, 50.0, 5.5) : mul_add(inverse, 160.0, 9.5);
  if constexpr (is_dual<T>) depth = mul_add(inverse, 100.0, 8.0);
  const V start = select(x >= 1.0, rint(depth), V(0.0));
  const V two_x = x + x;
  const T mu_squared = mu * mu;
  T u(0.0);         // u_k, which stays 0 until the lane's own start
  T w_u_next(0.0);  // w_(k + 1) u_(k + 1)
  T sum(0.0);
  // This leaves room to grow by about start!, which is 2^1019 for the highest start, 170.
  constexpr double seed = is_dual<T> ? 0x1p-500 : 0x1p-1000;
  for (auto i = static_cast<int>(largest(start)); i > 0; --i) {
    const double k = i;
    u = select(start == k, T(seed), u);
    const T w = (k - 0.5) * (k - 0.5) - mu_squared;
    const T u_previous = mul_sub(u, two_x + 2 * k, w_u_next);
    w_u_next = w * u;
    u = u_previous;
    sum = mul_add(w * (1 / k), sum, u);
  }
  const T scale = sqrt(0.5 * std::numbers::pi * inverse) / sum;
  return {u * scale, mul_add(mul_add(mu + 0.5, u, -w_u_next), inverse, u) * scale};
}

}  // namespace ndfn::math::modified_bessel
