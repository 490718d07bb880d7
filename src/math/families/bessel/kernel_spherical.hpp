// The spherical functions j_n and y_n. Negative x follow by parity (DLMF 10.47.14).
//
//   n < 16 and 1/16 <= |x| < 64       a table of polynomials
//   y_n, and j_n with |x| > n + 1/2   upward recurrence (DLMF 10.51.1) from a sine and a cosine
//   j_n with smaller |x|              sqrt(pi / (2 x)) J_(n + 1/2)(x)
//   n > 127, and overflow             kernel_any_order.hpp
#pragma once

#include "math/families/bessel/kernel_real_order.hpp"

namespace ndfn::math::bessel {

// j_n has the parity of n, and y_n the other.
template <Kind K, Lanes V>
NDFN_LANE Estimate<V> with_spherical_parity(Estimate<V> at_abs_x, V n, V x) {
  return {with_parity(at_abs_x.value, K == Kind::j ? n : n + 1.0, x), at_abs_x.floor};
}

template <Kind K>
struct SphericalTabled : Tabled<K, Shape::spherical> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return TabledOrders<Kind::j>::covers(n, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V n, V x) {
    const auto order = tabled_order(n);
    return with_spherical_parity<K>(look_up<G>(table, order, abs(x)), n, x);
  }
};

// With theta = x - pi / 2 for j and x - pi for y, order 0 is cos(theta) / x and order 1 is
// (cos(theta) / x + sin(theta)) / x. The bound 2^-500 keeps 1 / x^2 finite.
template <Kind K>
struct SphericalUpward {
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (abs(x) > (K == Kind::j ? n + 0.5 : V(0x1p-500))) & (abs(x) < far_limit) &
           (safe_order(n) == n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    const V abs_x = abs(x);
    const V inverse = 1.0 / abs_x;
    const Phase<V> phase = reduce_phase(abs_x, abs_x, phase_lag<K> + 0.25, V(0.0), V(0.0));
    const V order = select(covers(n, x), n, V(0.0));
    const FirstTwo<V> start = pair_at<G>(phase, inverse, V(1.0), inverse);
    return with_spherical_parity<K>(upward_estimate<K>(order, RealFactor<G, V>(0.5, abs_x), start),
                                    n, x);
  }
};

struct SphericalDownward {
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return NearJ::covers(n + 0.5, abs(x)) & (safe_order(n) == n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    const auto [value, floor] = NearJ::evaluate<G>(n + 0.5, abs(x));
    // The factor would magnify the rounding error of a subnormal J.
    const V normal = select(is_positive_normal(abs(value)), value, V(not_a_number));
    return {with_parity(normal * sqrt(right_angle / abs(x)), n, x), floor};
  }
};

}  // namespace ndfn::math::bessel
