// The regions that run kernel_scaled_recurrence.hpp for a polynomial or its derivative in x. They
// take what the quicker ones leave: high degrees, unusual parameters, overflow, and float32 results
// beside a zero. `Order` is 0 for the polynomial and 1 for its derivative.
#pragma once

#include "math/families/polynomials/kernel_scaled_recurrence.hpp"

namespace ndfn::math::polynomials {

struct RecursScaled {
  static constexpr bool is_full_only = true;
  static constexpr int sort_by = 0;
};

// The degree, or 0 where the lane is not covered, so that it cannot prolong the loop.
template <Lanes V>
NDFN_LANE V degree_where(Mask<V> covered, V n) {
  return select(covered, n, V(0.0));
}

// P_(-n-1) is P_n.
template <Lanes V>
NDFN_LANE V unreflected_degree(V n) {
  return select(n < 0.0, -1.0 - n, n);
}

template <int A>
struct ScaledHermite : RecursScaled {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return is_recurred(n) & is_moderate_variable(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    const auto at = hermite_terms(degree_where(covers(n, x), n), A, x);
    return if_stable(at.p, at.exponent, x == 0.0);
  }
};

// The derivative is -L_(n-1)^(alpha + 1) (DLMF 18.9.23).
template <int Order>
struct ScaledLaguerre : RecursScaled {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    return is_recurred(n) & (n >= Order) & is_moderate_parameter(alpha) & is_moderate_variable(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V alpha, V x) {
    const auto at = laguerre_terms(degree_where(covers(n, alpha, x), n - Order),
                                   plus(dithered(alpha), Order), x);
    return if_stable(Order == 0 ? at.p : -at.p, at.exponent);
  }
};

// The derivative is 2 alpha C_(n-1)^(alpha + 1) (DLMF 18.9.19).
template <int Order>
struct ScaledGegenbauer : RecursScaled {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    return ScaledLaguerre<Order>::covers(n, alpha, x) & !(alpha == 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V alpha, V x) {
    const auto at = gegenbauer_terms(degree_where(covers(n, alpha, x), n - Order),
                                     plus(dithered(alpha), Order), x);
    return if_stable(Order == 0 ? at.p : at.p * (alpha + alpha), at.exponent, x == 0.0);
  }
};

// At alpha < 0 the polynomial becomes tiny towards x = +-1, where the recurrence is unstable. The
// series in z = (1 - |x|) / 2 is not (DLMF 18.5.9):
//
//   C_n = (2 alpha)_n / n! 2F1(-n, n + 2 alpha; alpha + 1/2; z)
//
// Here p is the sum and q the term, and both gather the first factor as they go.
template <int Order>
struct GegenbauerBesideOne : RecursScaled {
  // The series cancels by about exp(2 n sqrt(z)). Its terms have poles at a half-odd alpha.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    const V twice = alpha + alpha;
    return is_recurred(n) & (n >= Order) & (alpha < -1.0) & (alpha > -0x1p10) &
           (abs(twice - rint(twice)) > 0x1p-20) & (abs(x) > 0.5) &
           (n * n * abs(1.0 - abs(x)) < 1000.0) & (abs(x) < 2.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V alpha, V x) {
    using C = Compensated<V>;
    const V degree = degree_where(covers(n, alpha, x), n - Order);
    const C twice = plus(C(alpha + alpha), 2 * Order);
    const C upper = twice + degree;
    const V twice_z = 1.0 - abs(x);
    const auto step = [&](double k, C& p, C& q) __attribute__((always_inline)) {
      const C factor = divided(plus(twice, k), k + 1);
      const C ratio = plus(upper, k) * (k - degree) * twice_z / (plus(twice, 2 * k + 1) * V(k + 1));
      q = q * factor * ratio;
      p = p * factor + q;
    };
    const C sign(select(x < 0.0, negate_if_odd(V(1.0), bits_of(degree + rounding_shift)), V(1.0)));
    const auto at = recur_scaled(degree, sign, sign, step);
    return if_stable(Order == 0 ? at.p : at.p * (alpha + alpha), at.exponent);
  }
};

// The derivative is (n + alpha + beta + 1) / 2 P_(n-1)^(alpha + 1, beta + 1) (DLMF 18.9.15).
template <int Order>
struct ScaledJacobi : RecursScaled {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V beta, V x) {
    // The steps divide by alpha + beta + j, for j from 2 to at most n + 2. Before a small divisor
    // the errors swell and shrink again, too briefly to be seen.
    const V j = lesser_of(at_least(rint(-alpha - beta), 2.0), n + 2.0);
    return ScaledLaguerre<Order>::covers(n, alpha, x) & is_moderate_parameter(beta) &
           (abs(alpha + beta + j) >= 0x1p-10);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V alpha, V beta, V x) {
    using C = Compensated<V>;
    const auto at = jacobi_terms<C>(degree_where(covers(n, alpha, beta, x), n - Order),
                                    plus(dithered(alpha), Order), plus(dithered(beta), Order), x);
    return if_stable(Order == 0 ? at.p : at.p * (C(alpha) + beta + (n + 1.0)), at.exponent - Order);
  }
};

// With j = |m|, P_n^m = f C_(n-j)^(j + 1/2) (DLMF 18.11.1 and 14.9.3), where f is the product over
// 0 <= k < j of
//
//   -(2k + 1) sqrt(1 - x^2)                                           if m > 0
//   (2k + 1) sqrt(1 - x^2) / ((n - j + 2k + 1) (n - j + 2k + 2))      if m < 0
template <Lanes V>
NDFN_OUTLINED ScaledTerms<Compensated<V>, V> ferrers_factor(V m, V n, Compensated<V> square) {
  using C = Compensated<V>;
  const C sine(root_of(square.folded()));
  const C signed_sine = select(m > 0.0, -sine, sine);
  const bool divides = any(m < 0.0);
  const auto step = [&](double k, C& p, C& /*q*/) __attribute__((always_inline)) {
    p = p * (signed_sine * V(2 * k + 1));
    const V next = n + m + (2 * k + 1);
    if (divides) p = select(m < 0.0, p / C(mul_add(next, next, next)), p);
  };
  return recur_scaled(abs(m), C(1.0), C(0.0), step);
}

// The derivative is f ((n + j) C_(n-j-1) - n x C_(n-j)) / (1 - x^2) (DLMF 14.10.5).
template <int Order>
struct ScaledAssociated {
  static constexpr bool is_full_only = true;
  static constexpr int sort_by = 1;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V m, V n, V x) {
    const V degree = unreflected_degree(n);
    return is_whole_number(m) & is_whole_number(n) & (abs(m) <= degree) &
           (degree <= highest_recurred) & is_moderate_variable(x) & ((abs(x) < 1.0) | (m == 0.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V any_m, V any_n, V x) {
    using C = Compensated<V>;
    const Mask<V> covered = covers(any_m, any_n, x);
    const V m = degree_where(covered, any_m);
    const V n = degree_where(covered, unreflected_degree(any_n));
    const C square = (C(x) + V(1.0)) * (C(-x) + V(1.0));
    const auto f = ferrers_factor(m, n, square);
    const auto at = gegenbauer_terms(n - abs(m), C(abs(m) + 0.5), x);
    const C rest = Order == 0 ? at.p : (at.q * (n + abs(m)) - at.p * x * n) / square;
    return if_stable(f.p * rest, f.exponent + at.exponent, (x == 0.0) | (n == 0.0));
  }
};

}  // namespace ndfn::math::polynomials
