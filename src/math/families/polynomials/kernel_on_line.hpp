// The quick recurrences of the polynomials that are orthogonal on the line or half of it, beyond
// the tables.
//
//   Hermite    the three-term recurrence (DLMF 18.9.1)
//   Laguerre   L^(alpha) and L^(alpha + 1) in turn (DLMF 18.9.13 and 18.9.14). The three-term
//              recurrence would round a small x away in 2k + alpha + 1 - x.
#pragma once

#include "math/families/polynomials/kernel_recurrence.hpp"

namespace ndfn::math::polynomials {

// p_(k+1) = A x p_k - q_k, where q_k = A k p_(k-1). A is 2 for H_n, and 1 for He_n.
template <int A>
struct HermiteByDegree : RecursByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    const V ax = x * double{A};
    const auto step = [&](double k, RecurrenceState<V> r) __attribute__((always_inline)) {
      return RecurrenceState<V>{mul_sub(ax, r.p, r.q), A * (k + 1) * r.p, 1.0};
    };
    return with_parity(recur_up<Scaling::none>(n, V(0.0), step), x);
  }
};

// With p_k = k! L_k^(alpha)(x) and q_k = k! L_k^(alpha + 1)(x),
//
//   p_(k+1) = (alpha + k + 1) p_k - x q_k,   q_(k+1) = (k + 1) q_k + p_(k+1)
//
// `alpha` is a Coefficient or a double.
template <Lanes V, class Alpha>
NDFN_LANE Estimate<V> laguerre_of(V n, Alpha alpha, V x) {
  const auto step = [&](double k, RecurrenceState<V> r) __attribute__((always_inline)) {
    const V p = neg_mul_add(x, r.q, (alpha + (k + 1)) * r.p);
    return RecurrenceState<V>{p, mul_add(r.q, k + 1, p), r.scale * (k + 1)};
  };
  const auto [value, floor] = recur_up<Scaling::factorial>(n, V(1.0), step);
  if (!any(n > 64.0)) [[likely]]
    return {value, floor};
  // The amplitude is about q sqrt(x / n), and nothing cancels for x <= 0.
  const V share = linear_floor(n) * at_most(4.0 * sqrt(at_least(x, 0.0) / n), 1.0);
  return {value, select(n > 64.0, floor * share, floor)};
}

struct LaguerreByDegree : RecursByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    return laguerre_of(n, 0.0, x);
  }
};

struct GenLaguerreByDegree : RecursByDegree {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    return suits_recurrence(n, x) & suits_exponent(alpha);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V x) {
    return laguerre_of(n, Coefficient<G, V>::of(alpha), x);
  }
};

// DLMF 18.9.23.
struct GenLaguerreDerivativeByDegree : GenLaguerreByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V x) {
    return as_derivative(n, V(-1.0),
                         GenLaguerreByDegree::evaluate<G>(degree_below(n), alpha + 1.0, x));
  }
};

}  // namespace ndfn::math::polynomials
