// The sum of (q + k)^-s for kernels: a fixed number of terms, then the Euler-Maclaurin formula
// (DLMF 2.10.1). That serves every s > 1 and q > 0, since where the formula converges slowly, the
// terms have already fallen far.
#pragma once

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

// `power` gives its argument to the power -s.
template <Grade G, Lanes V, class Power>
NDFN_LANE V power_sum(const double* bernoulli, V s, V q, const Power& power) {
  constexpr int terms = G == Grade::single ? 4 : 8;
  constexpr int corrections = G == Grade::single ? 6 : 12;
  const V start = q + V(terms);
  const V inverse = 1.0 / start;
  const V square = inverse * inverse;
  V series = bernoulli[corrections - 1];
  for (int k = corrections - 1; k > 0; --k) {
    series = mul_add(series, (s + V(2 * k - 1)) * (s + V(2 * k)) * square, V(bernoulli[k - 1]));
  }

  V weight = start / (s - 1.0) + mul_add(s * inverse, series, 0.5);
  V sum = 0.0;
  for (int k = terms; k >= 0; --k) {
    sum = mul_add(power(q + V(k)), weight, sum);
    weight = 1.0;
  }
  return sum;
}

}  // namespace ndfn::math::zeta
