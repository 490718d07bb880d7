// P(a, x) and Q(a, x) for 1/8 <= a < 512, as x^a exp(-x) / Gamma(a) in Stirling's form, times a
// ratio:
//
//   x < max(a, 1)   of P, by its series (DLMF 8.7.1)
//   beyond          of Q, by the even part of Legendre's continued fraction (8.9.2)
//
// The careful path takes other a, x = 0, and the largest subnormal results.
#pragma once

#include "math/families/incomplete/kernel_tail.hpp"

namespace ndfn::math::incomplete {

template <Lanes V>
NDFN_LANE Mask<V> suits_gamma_kernel(V a, V x) {
  return (a >= 0.125) & (a < 512.0) & (x >= 0x1p-1000) & (x < 0x1p50);
}

template <Lanes V>
NDFN_LANE Mask<V> is_past_series(V a, V x) {
  return (x >= a) & (x >= 1.0);
}

// factor exp(exponent).
template <Lanes V>
struct Scaled {
  Extended<V> exponent;
  V factor;
};

// x^a exp(-x) / Gamma(a), from the Stirling error of a.
template <Grade G, Lanes V>
NDFN_OUTLINED Scaled<V> gamma_density(const V& a, const V& error, const V& x) {
  const Extended<V> gap = exact_sum(a, -x);
  const Extended<V> rest = exact_sum(gap.high, -error);
  return {add_log_power<G>(a, quotient_of<G>(Extended<V>{x, 0.0}, Extended<V>{a, 0.0}),
                           Extended<V>{rest.high, rest.low + gap.low}),
          sqrt(a * (std::numbers::inv_pi / 2))};
}

template <Grade G, Lanes V>
NDFN_OUTLINED V series_ratio(const V& a, const V& x, const Mask<V>& active) {
  const V terms = select(active, mul_add(sqrt(x), by_grade<G>(6.3, 8.7), by_grade<G>(5.5, 9)), 0.0);
  // A power of two that keeps the product of the a + n from overflowing.
  const V scale = reduce_log(a + 8.0).scale;
  const V scaled_a = a * scale;
  const V scaled_x = x * scale;
  V above = 1.0;
  V below = 1.0;
  for (int top = first_stride(terms); top > 0; top -= stride) {
    const Mask<V> waiting = terms < static_cast<double>(top);
    above = select(waiting, 1.0, above);
    below = select(waiting, 1.0, below);
    for (int n = top; n > top - stride; --n) {
      below = below * mul_add(scale, static_cast<double>(n), scaled_a);
      above = mul_add(scaled_x, above, below);
    }
  }
  return above / (a * below);
}

template <Grade G, Lanes V>
NDFN_OUTLINED V legendre_ratio(const V& a, const V& x, const Mask<V>& active) {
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

// Below 2^-1026 an error of 16 ULP is under two steps.
template <Lanes V>
NDFN_LANE V decline_large_subnormal(V mass) {
  return select((mass > 0x1p-1026) & (mass < 0x1p-1022), not_a_number, mass);
}

struct GammaLaw {
  template <Lanes V>
  static NDFN_LANE Pair<V> point(V a, V x) {
    return {a, x};
  }
};

// The region in which the tail `Summed` is the one computed. Law::point(args...) gives a and x.
template <class Law, Side Summed>
struct SummedTail : UsesStirling {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second) {
    const auto [a, x] = Law::point(first, second);
    const Mask<V> is_upper = is_past_series(a, x);
    return suits_gamma_kernel(a, x) & (Summed == Side::upper ? is_upper : !is_upper);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> summed(const double* table, V first, V second) {
    const Pair<V> point = Law::point(first, second);
    const Mask<V> active = covers(first, second);
    Scaled<V> mass =
        gamma_density<G>(point.first, stirling_error_of<G>(table, point.first), point.second);
    mass.factor =
        mass.factor * (Summed == Side::upper ? legendre_ratio<G>(point.first, point.second, active)
                                             : series_ratio<G>(point.first, point.second, active));
    return mass;
  }
};

template <class Law, Side Wanted, Side Summed>
struct GammaRegion : SummedTail<Law, Summed> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V first, V second) {
    const Scaled<V> parts = GammaRegion::template summed<G>(table, first, second);
    const V mass = exp_times(parts.exponent, parts.factor);
    return Wanted == Summed ? decline_large_subnormal(mass) : 1.0 - mass;
  }
};

template <Side Wanted, Side Summed>
struct LogGammaRegion : SummedTail<GammaLaw, Summed> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V x) {
    const Scaled<V> parts = LogGammaRegion::template summed<G>(table, a, x);
    if constexpr (Wanted == Summed) {
      return parts.exponent.high + (logarithm(parts.factor) + parts.exponent.low);
    } else {
      const V mass = decline_large_subnormal(exp_times(parts.exponent, parts.factor));
      const V rest = 1.0 - mass;
      return logarithm(rest) + ((1.0 - rest) - mass) / rest;
    }
  }
};

template <class Law, Side S>
using GammaKernel = Kernel<2, GammaRegion<Law, S, Side::lower>, GammaRegion<Law, S, Side::upper>>;

template <Side S>
using LogGammaKernel = Kernel<2, LogGammaRegion<S, Side::lower>, LogGammaRegion<S, Side::upper>>;

}  // namespace ndfn::math::incomplete
