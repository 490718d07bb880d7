// J and Y of the orders mu and mu + 1, |mu| <= 1/2, from any multiple of the J_(mu + k), such as
// the downward recurrence gives (Goldstein and Thaler, Math. Tables Aids Comput. 13, 1959).
//
//   (x/2)^mu / Gamma(1 + mu) = J_mu + sum of (mu + 2k) h_k J_(mu + 2k)           (DLMF 10.23.15)
//   pi Y_mu = (pi cot(pi mu) - A / mu) J_mu + 2 A sum of (mu + 2k) g_k J_(mu + 2k)
//
// Here k >= 1 and A = (2/x)^(2 mu) Gamma(1 + mu)^2. The coefficients are
//
//   h_1 = 1              h_(k + 1) / h_k = (mu + k) / (k + 1)
//   g_1 = 1 / (1 - mu)   g_(k + 1) / g_k = (h_(k + 1) / h_k) (2 mu + k) / (mu - k - 1)
//
// Unlike power series, these do not cancel as x grows. T is a lane type, LongDouble or Dual.
#pragma once

#include "math/lanes/lanes.hpp"

namespace ndfn::math::bessel {

// What the sums are multiplied by. Each is free of cancellation at mu = 0.
template <class T>
struct NeumannFactors {
  T power;         // (2/x)^mu
  T expm1_ratio;   // ((2/x)^(2 mu) - 1) / mu
  T versine;       // (1 - cos(pi mu)) / mu
  Pair<T> gammas;  // Temme's Gamma_1 and Gamma_2
};

// The sums by Horner's rule, from the highest k down to 1.
template <class T>
struct NeumannSums {
  T mu;
  T of_j = 0.0;             // the sum with h_k
  T of_y = 0.0;             // the sum with g_k / g_1
  T of_y_derivative = 0.0;  // twice the derivative of that in x

  // For v = mu + 2k, `j` is J_v and `twice_derivative` is 2 J_v' = J_(v - 1) - J_(v + 1).
  template <bool WithY, class Real>
  NDFN_LANE void add(Real k, T j, [[maybe_unused]] T twice_derivative) {
    const T v = mu + 2 * k;
    const T h_ratio = (mu + k) * (1 / (k + 1));
    of_j = v * j + h_ratio * of_j;
    if constexpr (WithY) {
      const T g_ratio = h_ratio * (mu + mu + k) * (1.0 / (mu - (k + 1)));
      of_y = v * j + g_ratio * of_y;
      of_y_derivative = v * twice_derivative + g_ratio * of_y_derivative;
    }
  }

  // Y in the same multiple as the J. With c = pi cot(pi mu) - A / mu and S = 2 A g_1 of_y,
  //
  //   pi Y_mu       = c J_mu + S
  //   pi Y_(mu + 1) = c J_(mu + 1) - A g_1 of_y_derivative + (3 mu S - 2 A J_mu) / x
  //
  // The second is from DLMF 10.6.2. The poles of c's two terms at mu = 0 are cancelled by way of
  // sin(pi mu) / (pi mu) = r_plus r_minus (DLMF 5.5.3).
  [[nodiscard]] NDFN_LANE Pair<T> second_kind(Pair<T> j, T x, const NeumannFactors<T>& f) const {
    const T r_plus = f.gammas.second - mu * f.gammas.first;   // 1 / Gamma(1 + mu)
    const T r_minus = f.gammas.second + mu * f.gammas.first;  // 1 / Gamma(1 - mu)
    const T gamma_squared = 1.0 / (r_plus * r_plus);
    const T a = f.power * f.power * gamma_squared;
    const T c =
        -((f.versine * r_plus + 2.0 * f.gammas.first) / r_minus + f.expm1_ratio) * gamma_squared;
    const T a_g1 = a / (1.0 - mu);
    const T s = 2.0 * a_g1 * of_y;
    return {c * j.first + s,
            (c * j.second - a_g1 * of_y_derivative) + (3.0 * mu * s - 2.0 * a * j.first) / x};
  }
};

}  // namespace ndfn::math::bessel
