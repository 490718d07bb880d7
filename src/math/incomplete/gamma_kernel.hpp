// P(a, x) and Q(a, x) for 1/8 <= a < 64, as x^a exp(-x) / Gamma(a) times a ratio:
//
//   x < max(a, 1)   of P, by its series (DLMF 8.7.1)
//   beyond          of Q, by the even part of Legendre's continued fraction (8.9.2)
//
// The careful path takes other a, x = 0, and results that are near underflow.
#pragma once

#include "math/incomplete/lane_tail.hpp"

namespace ndfn::math::incomplete {

template <Lanes V>
NDFN_LANE Mask<V> suits_gamma_kernel(V a, V x) {
  return is_tabled_shape(a) & (x >= 0x1p-1022) & (x < 0x1p50);
}

template <Lanes V>
NDFN_LANE Mask<V> is_past_series(V a, V x) {
  return (x >= a) & (x >= 1.0);
}

// x^a exp(-x).
template <Grade G, Lanes V>
NDFN_LANE V gamma_weight(V a, V x) {
  return exponential(add_log_power<G>(a, Extended<V>{x, 0.0}, Extended<V>{-x, 0.0}));
}

template <Grade G, Lanes V>
NDFN_OUTLINED V series_ratio(V a, V x, Mask<V> active) {
  const V terms = select(active, mul_add(sqrt(x), by_grade<G>(6.3, 8.7), by_grade<G>(5.5, 9)), 0.0);
  V above = 1.0;
  V below = 1.0;
  for (int top = first_stride(terms); top > 0; top -= stride) {
    const Mask<V> waiting = terms < static_cast<double>(top);
    above = select(waiting, 1.0, above);
    below = select(waiting, 1.0, below);
    for (int n = top; n > top - stride; --n) {
      below = below * (a + static_cast<double>(n));
      above = mul_add(x, above, below);
    }
  }
  return above / (a * below);
}

template <Grade G, Lanes V>
NDFN_OUTLINED V legendre_ratio(V a, V x, Mask<V> active) {
  const V reach = mul_add(a * sqrt(x), by_grade<G>(2.6, 3.4), by_grade<G>(34, 98)) / x;
  const V terms = select(active, reach + by_grade<G>(3.5, 5.5), 0.0);
  const V gap = x - a;
  V above = 0.0;
  V below = 1.0;
  for (int top = first_stride(terms); top > 0; top -= stride) {
    const Mask<V> waiting = terms < static_cast<double>(top);
    above = select(waiting, 0.0, above);
    below = select(waiting, 1.0, below);
    for (int n = top; n > top - stride; --n) {
      const double m = n;
      const V next = mul_add(gap + (2 * m - 1), below, (a - m) * m * above);
      above = below;
      below = next;
    }
  }
  return above / below;
}

struct GammaLaw {
  template <Lanes V>
  static NDFN_LANE Pair<V> point(V a, V x) {
    return {a, x};
  }
};

// The region in which the tail `Summed` is the one computed. Law::point(args...) gives a and x.
template <class Law, Side Wanted, Side Summed>
struct GammaRegion : UsesReciprocals {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second) {
    const auto [a, x] = Law::point(first, second);
    const Mask<V> is_upper = is_past_series(a, x);
    return suits_gamma_kernel(a, x) & (Summed == Side::upper ? is_upper : !is_upper);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V first, V second) {
    const auto [a, x] = Law::point(first, second);
    const Mask<V> active = covers(first, second);
    const V ratio =
        Summed == Side::upper ? legendre_ratio<G>(a, x, active) : series_ratio<G>(a, x, active);
    const V mass = gamma_weight<G>(a, x) * (reciprocal_gamma<G>(table, a) * ratio);
    if constexpr (Wanted != Summed) return 1.0 - mass;
    return select((mass > 0.0) & (mass < 0x1p-1000), not_a_number, mass);
  }
};

template <class Law, Side S>
using GammaKernel = Kernel<2, GammaRegion<Law, S, Side::lower>, GammaRegion<Law, S, Side::upper>>;

}  // namespace ndfn::math::incomplete
