// Kernels of the polynomials that are orthogonal on the line or half of it, beyond the
// tables.
//
//   Hermite    the three-term recurrence (DLMF 18.9.1)
//   Laguerre   L^(alpha) and L^(alpha + 1) in turn (DLMF 18.9.13 and 18.9.14). The three-term
//              recurrence would round a small x away in 2k + alpha + 1 - x.
#pragma once

#include "math/core/log.hpp"
#include "math/families/polynomials/kernel_recurrence.hpp"
#include "math/families/polynomials/kernel_tabled.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::polynomials {

// p_n scale^n, where p_(k+1) = A x p_k - q_k and q_k = A k p_(k-1). A is 2 for H_n, and 1 for He_n.
// `scale` is a V or a double.
template <int A, Lanes V, class Scale>
NDFN_LANE Estimate<V> scaled_hermite(V n, V x, Scale scale) {
  const V ax = x * (double{A} * scale);
  const Scale square = scale * scale;
  const auto step = [&](double k, RecurrenceState<V> r) __attribute__((always_inline)) {
    return RecurrenceState<V>{mul_sub(ax, r.p, r.q), A * (k + 1) * square * r.p, 1.0};
  };
  return recur_up<Scaling::none>(n, V(0.0), step);
}

template <int A>
struct HermiteByDegree : RecursByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    return scaled_hermite<A>(n, x, 1.0);
  }
};

// The sign of a result that overflows. Each step is divided by the power of two 2^e nearest to
// A |x| + 8. Within the bounds on n and x, the scaled terms are under 2^480 and 2^-2e is normal.
template <int A>
struct OverflowingHermite : RecursByDegree {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return suits_recurrence(n, x) & (n <= 256.0) & (abs(x) < 0x1p100);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    const ReducedLog<V> rate = reduce_log(mul_add(abs(x), double{A}, 8.0));
    const auto [value, floor] = scaled_hermite<A>(n, x, rate.scale);
    // An exponent over 1025 is past the largest double, whatever the value's fraction.
    const Mask<V> overflows = (abs(value) > floor) & is_positive_normal(abs(value)) &
                              (mul_add(rate.e, n, reduce_log(abs(value)).e) > 1025.0);
    return {select(overflows, copysign(V(infinity), value), V(not_a_number)), 0.0};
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
  return recur_up<Scaling::factorial>(n, V(1.0), step);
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

struct Hermite : Kernel<2, TabledDegrees<Classical::hermite>, HermiteByDegree<2>,
                        AtFullGrade<OverflowingHermite<2>>> {};
struct HermiteNorm : Kernel<2, TabledDegrees<Classical::hermite_norm>, HermiteByDegree<1>,
                            AtFullGrade<OverflowingHermite<1>>> {};
struct Laguerre : Kernel<2, TabledDegrees<Classical::laguerre>, LaguerreByDegree> {};
struct GenLaguerre : Kernel<3, GenLaguerreByDegree> {};
struct GenLaguerreDerivative : Kernel<3, GenLaguerreDerivativeByDegree> {};

}  // namespace ndfn::math::polynomials
