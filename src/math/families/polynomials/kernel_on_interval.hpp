// The quick recurrences of the polynomials that are orthogonal on [-1, 1], beyond the tables. All
// work at |x|, and reflect.
//
//   Chebyshev, Gegenbauer   the three-term recurrence (DLMF 18.9.1) for |x| < 1/2. Near 1 that
//                           loses n^2 ULP, so from 1/2 on it carries the difference of successive
//                           terms, in |x| - 1 (Reinsch's modification).
//   Legendre, P_n^m         as Gegenbauer polynomials
//   Jacobi                  P^(alpha, beta) and P^(alpha + 1, beta) in turn, in 1 - |x|
//                           (DLMF 18.9.5 and 18.9.6)
#pragma once

#include "math/families/polynomials/kernel_recurrence.hpp"
#include "math/families/polynomials/kernel_tabled.hpp"

namespace ndfn::math::polynomials {

// |x| = c + t, where the centre c is 0 or 1. The offset t is exact up to |x| = 2^53, since c is 1
// only from 1/2 on.
template <Lanes V>
struct Centred {
  V c;
  V t;
};

template <Lanes V>
NDFN_LANE Centred<V> centred(V x) {
  const V c = select(abs(x) < 0.5, V(0.0), V(1.0));
  return {c, abs(x) - c};
}

// The state with p = c u + d and q = c p - u. As c^2 = c, q is c d + (c u - u), which does not
// cancel.
template <Lanes V>
NDFN_LANE RecurrenceState<V> centred_state(V c, V u, V d, V scale) {
  const V cu = c * u;
  return {cu + d, mul_add(c, d, cu - u), scale};
}

// p_(k+1) = 2 x p_k - p_(k-1) = c p_k + (2 t p_k + q_k), where q_k = c p_k - p_(k-1).
template <Classical K>
struct ChebyshevByDegree : RecursByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    const Centred<V> at = centred(x);
    const V twice_t = at.t + at.t;
    const auto step = [&](double /*k*/, RecurrenceState<V> r) __attribute__((always_inline)) {
      return centred_state(at.c, r.p, mul_add(twice_t, r.p, r.q), V(1.0));
    };
    // T_-1 is x, and U_-1 is 0.
    const V q0 = K == Classical::chebyshev_t ? -at.t : at.c;
    return reflected(with_parity(recur_up<Scaling::none>(n, q0, step), n * x), n, x);
  }
};

// With p_k = k! C_k^(alpha)(x) and u_k = (2 alpha + k) p_k,
//
//   p_(k+1) = c u_k + d,   d = t (2 alpha + 2k) p_k + k q_k,   q_k = c p_k - u_(k-1)
//
// `twice_alpha` is a Coefficient or a double.
template <Lanes V, class Alpha>
NDFN_LANE Estimate<V> gegenbauer_of(V n, Alpha twice_alpha, V x) {
  const Centred<V> at = centred(x);
  const auto step = [&](double k, RecurrenceState<V> r) __attribute__((always_inline)) {
    const V d = mul_add(at.t, (twice_alpha + 2 * k) * r.p, k * r.q);
    return centred_state(at.c, (twice_alpha + k) * r.p, d, r.scale * (k + 1));
  };
  return reflected(with_parity(recur_up<Scaling::factorial>(n, V(0.0), step), n * x), n, x);
}

struct LegendreByDegree : RecursByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    return gegenbauer_of(n, 1.0, x);
  }
};

struct GegenbauerByDegree : RecursByDegree {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    // The polynomial is a multiple of alpha, and must not underflow on the way.
    return suits_recurrence(n, x) & suits_exponent(alpha - 0.5) & (abs(alpha) >= 0x1p-20);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V x) {
    return gegenbauer_of(n, Coefficient<G, V>::of(alpha + alpha), x);
  }
};

// DLMF 18.9.19.
struct GegenbauerDerivativeByDegree : GegenbauerByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V x) {
    return as_derivative(n, alpha + alpha,
                         GegenbauerByDegree::evaluate<G>(degree_below(n), alpha + 1.0, x));
  }
};

// (-1)^m (2m - 1)!! (1 - x^2)^(m/2) C_(n-m)^(m + 1/2)(x) (DLMF 18.11.1).
struct AssociatedByDegree {
  static constexpr int sort_by = 1;
  // The sine is 0 or at least 2^-26, so its power cannot underflow at this order.
  static constexpr int order_limit = 31;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V m, V n, V x) {
    return (safe_degree<order_limit>(m) == m) & (safe_degree(n) == n) & (m <= n) & (abs(x) <= 1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V m, V n, V x) {
    const V order = safe_degree<order_limit>(m);
    const V sine = sqrt((1.0 - x) * (1.0 + x));
    V factor = 1.0;
    for (auto k = static_cast<int>(largest(order)); k > 0; --k) {
      factor = select(order >= static_cast<double>(k), factor * ((1.0 - 2 * k) * sine), factor);
    }
    // The coefficients are whole numbers, and so need no low part.
    const auto twice_alpha = Coefficient<Grade::single, V>::of(mul_add(order, 2.0, 1.0));
    return times(factor, gegenbauer_of(n - order, twice_alpha, x));
  }
};

// With P_k = P_k^(alpha, beta)(x), Q_k = P_k^(alpha + 1, beta)(x), a = alpha + 1, b = beta + 1,
// s = a + b and z = (1 - x) / 2,
//
//   (k + 1) P_(k+1) = (a + k) P_k - (s + 2k) z Q_k
//   (s + k) Q_(k+1) = (s + 2k + 1) P_(k+1) + (b + k) Q_k
//
// The state's p and q are P and Q times its scale. A negative x exchanges alpha and beta.
struct JacobiByDegree : RecursByDegree {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V beta, V x) {
    return suits_recurrence(n, x) & suits_exponent(alpha) & suits_exponent(beta);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V beta, V x) {
    using C = Coefficient<G, V>;
    const Mask<V> mirrored = x < 0.0;
    const C a = C::of(select(mirrored, beta, alpha)) + 1.0;
    const C b = C::of(select(mirrored, alpha, beta)) + 1.0;
    const C s = a + b;
    const C minus_z = C::of(0.5 * abs(x)) + -0.5;
    const C minus_sz = s * minus_z;
    const auto step = [&](double k, RecurrenceState<V> r) __attribute__((always_inline)) {
      const V p = combination(a + k, r.p, minus_sz + minus_z.times(2 * k), r.q);
      const V q = combination(s + (2 * k + 1), p, (b + k).times(k + 1), r.q);
      return RecurrenceState<V>{(s + k) * p, q, (s + k) * (r.scale * (k + 1))};
    };
    const auto [value, floor] = reflected(recur_up<Scaling::factorial>(n, V(1.0), step), n, x);
    if (!any((n > 64.0) | (x == 0.0))) [[likely]]
      return {value, floor};
    // The steps do not keep the zero that symmetry puts at x = 0.
    const Mask<V> vanishes =
        (x == 0.0) & (alpha == beta) & has_odd_bits<V>(bits_of(n + rounding_shift));
    return {select(vanishes, V(0.0), value),
            select(vanishes, V(0.0), floor * linear_floor(abs(n)))};
  }
};

// DLMF 18.9.15.
struct JacobiDerivativeByDegree : JacobiByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V beta, V x) {
    const V a = alpha + 1.0;
    const V b = beta + 1.0;
    return as_derivative(n, 0.5 * ((n - 1.0) + (a + b)),
                         JacobiByDegree::evaluate<G>(degree_below(n), a, b, x));
  }
};

}  // namespace ndfn::math::polynomials
