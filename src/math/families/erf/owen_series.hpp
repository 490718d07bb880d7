// Owen's T for 0 <= a <= 1, by Euler's transformation of its series, whose terms are all positive:
//
//   T(h, a) = exp(-q) a / (2 pi (1 + a^2)) sum_n (2n)!! / (2n + 1)!! p^n sum_{i <= n} q^i / i!
//
// where p = a^2 / (1 + a^2) and q = h^2 (1 + a^2) / 2. A larger a is reflected (Owen, 1956):
//
//   T(h, a) + T(a h, 1 / a) = (Q(h) + Q(a h)) / 2 - Q(h) Q(a h),  with Q(h) = ndtr(-h)
#pragma once

#include "math/core/coefficients.hpp"
#include "math/lanes/lanes.hpp"

namespace ndfn::math::erf {

// T(h, a) exp(q), given w = p q = (a h)^2 / 2. After n terms, what is left is under e^w 2^-n of it.
// The terms rise and then fall, so one under 2^-55 of the sum leaves it as it is, as do all later
// ones. Lanes stop when each has reached such a term.
template <class Number>
NDFN_LANE Number scaled_owen(Number w, Number a, int terms) {
  const Number cosine_squared = 1.0 / (1.0 + a * a);
  const Number p = a * a * cosine_squared;
  Number newest = 1.0;  // w^n / n!
  Number inner = 1.0;   // p^n times the inner sum
  Number sum = 0.0;
  double weight = 1;
  for (int n = 1; n <= terms; ++n) {
    weight *= n / (n + 0.5);
    newest = newest * (w * (1.0 / n));
    inner = inner * p + newest;
    sum = sum + inner * weight;
    if constexpr (Lanes<Number>) {
      if (n % 4 == 0 && !any(inner > sum * 0x1p-55)) break;
    }
  }
  return (1.0 + sum) * cosine_squared * (0.5 / constants::pi_high) * a;
}

template <class Number>
NDFN_LANE Number reflect_owen(Number reflected, Number tail_at_h, Number tail_at_ah) {
  return 0.5 * tail_at_h + (tail_at_ah * (0.5 - tail_at_h) - reflected);
}

}  // namespace ndfn::math::erf
