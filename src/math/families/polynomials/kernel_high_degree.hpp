// Chebyshev's and Legendre's polynomials up to |n| = 2^32, in a time that grows as log(n).
//
//   Chebyshev                     a power of x + sqrt(x^2 - 1), by repeated squaring
//   Legendre, n sin(theta) >= 24  Stieltjes' expansion, whose phase is that power
#pragma once

#include "math/families/polynomials/kernel_any_degree.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::polynomials {

// From this degree on, squaring is quicker than the recurrence.
inline constexpr int least_squared = 128;
// The error of the values is n 2^-53, which if_stable must still accept.
inline constexpr double highest_squared = 0x1p32;

// p = T_n and q = U_(n-1) for a whole n >= 0, from (x + sqrt(d))^n = p + q sqrt(d), d = x^2 - 1.
// Before a lane's own leading bit, squaring leaves its p = 1 and q = 0 as they are.
template <Lanes V>
NDFN_OUTLINED ScaledTerms<Compensated<V>, V> chebyshev_terms(V n, V x) {
  using C = Compensated<V>;
  const C d = (C(x) + V(1.0)) * (C(x) + V(-1.0));
  const Mask<V> grows = abs(x) > 1.0;
  ScaledTerms<C, V> at{C(1.0), C(0.0), 0.0};
  const auto highest = static_cast<std::int64_t>(largest(n));
  std::int64_t bit = 1;
  while (2 * bit <= highest) bit *= 2;
  for (; bit > 0; bit /= 2) {
    at = {at.p * at.p + d * (at.q * at.q), scaled_by(at.p * at.q, V(2.0)), 2.0 * at.exponent};
    const Mask<V> is_set = n >= static_cast<double>(bit);
    if (any(is_set)) {
      n = select(is_set, n - static_cast<double>(bit), n);
      at = {select(is_set, at.p * x + d * at.q, at.p), select(is_set, at.p + at.q * x, at.q),
            at.exponent};
    }
    if (any(grows)) {
      const ReducedLog<V> size = reduce_log(select(grows, abs(at.p.value), V(1.0)));
      at = {scaled_by(at.p, size.scale), scaled_by(at.q, size.scale), at.exponent + size.e};
    }
  }
  return at;
}

// T_(-n) is T_n, and U_(-n-2) is -U_n.
template <bool SecondKind>
struct ChebyshevBySquaring {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return is_whole_number(n) & (abs(n) <= highest_squared) & is_moderate_variable(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    const V power = SecondKind ? n + 1.0 : n;
    const auto at = chebyshev_terms(degree_where(covers(n, x), abs(power)), x);
    return if_stable(SecondKind ? select(power < 0.0, -at.q, at.q) : at.p, at.exponent, x == 0.0);
  }
};

// With x = cos(theta), s = sin(theta) and phi = theta - pi / 2 (Szego, Orthogonal Polynomials,
// Theorem 8.21.5),
//
//   P_n(x) = sqrt(2 / (pi s)) n! / Gamma(n + 3/2) Re(e^(i n theta) (t_0 + t_1 + ...))
//   t_0 = e^(i phi / 2),   t_(k+1) = t_k (1 - i x / s) (k + 1/2)^2 / (2 (k + 1) (n + k + 3/2))
//
// The error is under twice the first term left out. `Order` is 1 for the derivative, in which t_k
// is multiplied by ((k + 1/2) x / s - i (n + k + 1/2)) / s.
template <int Order>
struct LegendreByStieltjes {
  static constexpr bool is_full_only = true;
  // From this n s on, so many terms are within 2^-50 (`scripts/lengths.py polynomials`).
  static constexpr double least_waves = 24;
  static constexpr int most_terms = 17;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    const V degree = unreflected_degree(n);
    return ChebyshevBySquaring<false>::covers(n, x) & (degree >= least_squared) &
           (degree * degree * ((1.0 - x) * (1.0 + x)) >= least_waves * least_waves);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V any_n, V x) {
    Mask<V> counts = covers(any_n, x);
    const V n = degree_where(counts, unreflected_degree(any_n));
    const auto phase = chebyshev_terms(n, select(counts, x, V(0.0)));
    const V s = sqrt((1.0 - x) * (1.0 + x));
    const V cotangent = x / s;
    V real = sqrt(mul_add(s, 0.5, 0.5));
    V imaginary = -0.5 * x / real;
    const auto term = [&](double half_odd) __attribute__((always_inline)) {
      if constexpr (Order == 0) return Pair<V>{real, imaginary};
      return Pair<V>{mul_add(real, cotangent * half_odd, imaginary * (n + half_odd)),
                     mul_sub(imaginary, cotangent * half_odd, real * (n + half_odd))};
    };
    Pair<V> sum = term(0.5);
    for (int k = 0; k + 1 < most_terms && any(counts); ++k) {
      const V ratio = select(counts, (k + 0.5) * (k + 0.5) / (2 * k + 2) / (n + (k + 1.5)), V(0.0));
      const V next_real = mul_add(imaginary, cotangent, real) * ratio;
      imaginary = neg_mul_add(real, cotangent, imaginary) * ratio;
      real = next_real;
      const Pair<V> next = term(k + 1.5);
      sum = {sum.first + next.first, sum.second + next.second};
      counts = abs(real) + abs(imaginary) > 0x1p-53;
    }
    // With z = n + 3/4, n! / Gamma(n + 3/2) = (1 - 1 / (64 z^2) + 21 / (8192 z^4)) / sqrt(z),
    // within 2^-51 at least_squared (DLMF 5.11.14).
    const V inverse_z = 1.0 / (n + 0.75);
    const V w = inverse_z * inverse_z;
    V amplitude = sqrt(inverse_z * (2 / constants::pi_high) / s) *
                  mul_add(mul_add(w, 21.0 / 8192, -1.0 / 64), w, 1.0);
    if constexpr (Order == 1) amplitude = amplitude / s;
    const V by_cosine = phase.p.sum() * sum.first;
    const V by_sine = phase.q.sum() * s * sum.second;
    return {mul_add(amplitude, by_cosine - by_sine, 0.0),
            amplitude * (abs(by_cosine) + abs(by_sine)) * floor_of(0x1p-48)};
  }
};

// Legendre's polynomial is Gegenbauer's at alpha = 1/2, and shares the kernel of its derivative.
struct LegendreDerivativeByStieltjes {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    return (alpha == 0.5) & (n > 0.0) & LegendreByStieltjes<1>::covers(n, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V /*alpha*/, V x) {
    return LegendreByStieltjes<1>::evaluate<G>(n, x);
  }
};

}  // namespace ndfn::math::polynomials
