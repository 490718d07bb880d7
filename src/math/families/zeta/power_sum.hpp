// zeta(s, q), the sum of (q + k)^-s, for kernels.
//
//   s > 1 and q > 0   N terms, then M corrections by the Euler-Maclaurin formula (DLMF 2.10.1)
//
// With a = q + N, the terms from k = N on add up to about
//
//   a^-s (a / (s - 1) + 1/2 + the sum over 1 <= k <= M of (B_2k / (2k)!) (s)_(2k - 1) / a^(2k - 1))
//
// One N and M serve throughout, since where the corrections converge slowly, a^-s is already far
// smaller than the first term.
#pragma once

#include "math/core/dual.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::zeta {

// B_2k / (2k)! from k = 1.
Table bernoulli_table();

struct UsesBernoulliNumbers {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return bernoulli_table();
  }
};

template <Grade G>
inline constexpr int leading_terms = G == Grade::single ? 4 : 8;  // N
template <Grade G>
inline constexpr int corrections = G == Grade::single ? 6 : 12;  // M

// The bracket above. With a dual s it gives its derivative too.
template <Grade G, class Number, Lanes V>
NDFN_LANE Number tail_weight(const double* bernoulli, Number s, V a) {
  const V inverse_a = 1.0 / a;
  const V inverse_a_squared = inverse_a * inverse_a;
  Number series = V(bernoulli[corrections<G> - 1]);
  for (int k = corrections<G> - 1; k > 0; --k) {
    series = mul_add(series, (s + V(2 * k - 1)) * (s + V(2 * k)) * inverse_a_squared,
                     V(bernoulli[k - 1]));
  }
  return a / (s - V(1.0)) + mul_add(s * inverse_a, series, V(0.5));
}

// `power` gives its argument to the power -s. The truncation error is under 2^-32 at single grade
// and 2^-62 at full (`scripts/lengths.py zeta`).
template <Grade G, Lanes V, class Power>
NDFN_LANE V power_sum(const double* bernoulli, V s, V q, const Power& power) {
  constexpr int terms = leading_terms<G>;
  // The smallest term goes first. It is a^-s, and its weight is the whole bracket.
  V weight = tail_weight<G>(bernoulli, s, q + V(terms));
  V sum = 0.0;
  for (int k = terms; k >= 0; --k) {
    sum = mul_add(power(q + V(k)), weight, sum);
    weight = 1.0;
  }
  return sum;
}

}  // namespace ndfn::math::zeta
