// Lambert's W beside its branch point, where y = x + 1 / e is under 2^-12.
//
// W is the sum of mu_k p^k, with p = sqrt(2 e y) on the principal branch and its negative on the
// other (Corless, Gonnet, Hare, Jeffrey and Knuth, 1996). Here |p| < 0.037, and the terms fall by
// about sqrt(2) / |p|, so ten of them give 1 + W to 2^-55 (`scripts/lengths.py lambert`).
#pragma once

#include <numbers>

#include "math/core/polynomial.hpp"
#include "math/families/lambert/careful.hpp"

namespace ndfn::math::lambert {

// (1 + W) / p. With mu_0 = -1, mu_1 = 1, alpha_0 = 2 and alpha_1 = -1,
//
//   alpha_k = the sum over 2 <= j < k of mu_j mu_(k + 1 - j)
//   mu_k = ((k - 1) (mu_(k - 2) / 2 + alpha_(k - 2) / 4) - mu_(k - 1)) / (k + 1) - alpha_k / 2
inline constexpr auto branch_series = [] {
  constexpr std::size_t terms = 10;
  LongDouble mu[terms + 1] = {-1, 1};
  LongDouble alpha[terms + 1] = {2, -1};
  Polynomial<terms> series{0x1p-55, {1}};
  for (std::size_t k = 2; k <= terms; ++k) {
    for (std::size_t j = 2; j < k; ++j) alpha[k] += mu[j] * mu[k + 1 - j];
    mu[k] = ((k - 1) * (mu[k - 2] / 2 + alpha[k - 2] / 4) - mu[k - 1]) / (k + 1) - alpha[k] / 2;
    series.coefficients[k - 1] = static_cast<double>(mu[k]);
  }
  return series;
}();

inline constexpr auto rounded_inverse_e_rest = static_cast<double>(inverse_e_rest);

// The double nearest to -1 / e lies just outside the domain.
template <Lanes V>
NDFN_LANE Mask<V> is_below_branch_point(V x) {
  return x <= -inverse_e;
}

template <Branch B, bool Derivative>
struct BesideBranchPoint {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x > -inverse_e) & (x + inverse_e < 0x1p-12);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V size = sqrt(2 * std::numbers::e * ((x + inverse_e) + rounded_inverse_e_rest));
    const V p = B == Branch::principal ? size : -size;
    const V one_plus_w = p * polynomial<G, branch_series>(p);
    return Derivative ? (one_plus_w - 1.0) / (x * one_plus_w) : one_plus_w - 1.0;
  }
};

}  // namespace ndfn::math::lambert
