// J and Y of the orders mu and mu + 1, |mu| <= 1/2, from any multiple of the J_(mu + k), such as
// the downward recurrence gives (Goldstein and Thaler, Math. Tables Aids Comput. 13, 1959).
//
//   (x/2)^mu / Gamma(1 + mu) = J_mu + sum of (mu + 2k) h_k J_(mu + 2k)           (DLMF 10.23.15)
//   pi Y_mu = (pi cot(pi mu) - A / mu) J_mu + 2 A sum of (mu + 2k) g_k J_(mu + 2k)
//
// Here k >= 1, A = (2/x)^(2 mu) Gamma(1 + mu)^2, h_1 = 1 and g_1 = 1 / (1 - mu). Unlike power
// series, these do not cancel as x grows. T is a lane type, LongDouble or Dual.
#pragma once

#include "math/lanes/lanes.hpp"

namespace ndfn::math::bessel {

// What the sums are multiplied by. Each is free of cancellation at mu = 0.
template <class T>
struct NeumannFactors {
  T power;         // (2/x)^mu
  T growth;        // ((2/x)^(2 mu) - 1) / mu
  T versine;       // (1 - cos(pi mu)) / mu
  Pair<T> gammas;  // Temme's
};

// Horner's rule, from the highest k down to 1.
template <class T>
struct NeumannSums {
  T mu;
  T of_j = 0.0;
  T of_y = 0.0;
  T of_y_derivative = 0.0;

  // `at` is of order mu + 2k, and `fall` is the order below it less the order above.
  template <bool WithY, class Real>
  NDFN_LANE void add(Real k, T at, [[maybe_unused]] T fall) {
    const T order = mu + 2 * k;
    const T h_ratio = (mu + k) * (1 / (k + 1));
    of_j = order * at + h_ratio * of_j;
    if constexpr (WithY) {
      const T g_ratio = h_ratio * (mu + mu + k) / (mu - (k + 1));
      of_y = order * at + g_ratio * of_y;
      of_y_derivative = order * fall + g_ratio * of_y_derivative;
    }
  }

  // pi Y_mu and pi Y_(mu + 1), in the same multiple as the J. The second is from DLMF 10.6.2.
  [[nodiscard]] NDFN_LANE Pair<T> second_kind(Pair<T> j, T x, const NeumannFactors<T>& f) const {
    const T above = f.gammas.second - mu * f.gammas.first;  // 1 / Gamma(1 + mu)
    const T below = f.gammas.second + mu * f.gammas.first;  // 1 / Gamma(1 - mu)
    const T gamma_squared = 1.0 / (above * above);
    const T a = f.power * f.power * gamma_squared;
    const T lead = -((f.versine * above + 2.0 * f.gammas.first) / below + f.growth) * gamma_squared;
    const T weight = a / (1.0 - mu);
    const T sum = 2.0 * weight * of_y;
    return {lead * j.first + sum, (lead * j.second - weight * of_y_derivative) +
                                      (3.0 * mu * sum - 2.0 * a * j.first) / x};
  }
};

}  // namespace ndfn::math::bessel
