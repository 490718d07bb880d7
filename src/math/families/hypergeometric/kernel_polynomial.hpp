// M(-n, b, x) for a whole n, with b and x positive after Kummer's transformation. It is a multiple
// of Laguerre's polynomial, which dominates the recurrence in the degree (DLMF 13.3.1):
//
//   (b + k) M_(k+1) = (2 k + b - x) M_k - k M_(k-1)
#pragma once

#include "math/families/hypergeometric/kernel_point.hpp"
#include "math/families/polynomials/kernel_scaled_recurrence.hpp"

namespace ndfn::math::hypergeometric {

template <Lanes V>
NDFN_OUTLINED Scaled<V> by_degree(const Point<V>& at, Mask<V> active) {
  using C = polynomials::Compensated<V>;
  const Point<V> form = at.with_positive_x();
  const C b(form.b.plus(0));
  const C b_less_x = b + -form.x;
  const auto step = [&](double k, C& p, C& q) __attribute__((always_inline)) {
    const C next = ((b_less_x + V(2 * k)) * p - q * V(k)) / (b + V(k));
    q = p;
    p = next;
  };
  const V degree = select(active, -form.a.whole, V(0.0));
  const auto terms = polynomials::recur_scaled(degree, C(1.0), C(0.0), step);
  return {polynomials::if_stable(terms.p, V(0.0)),
          sum_of(log_of_two_to(terms.exponent), {at_most(at.x, 0.0), 0.0})};
}

struct ByDegree {
  static constexpr bool is_full_only = true;
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const Point<V> form = at.with_positive_x();
    return form.a.is_pole() & (form.a.whole >= -polynomials::highest_recurred) &
           (form.b.value() > 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> active) {
    return by_degree(at, active);
  }
};

}  // namespace ndfn::math::hypergeometric
