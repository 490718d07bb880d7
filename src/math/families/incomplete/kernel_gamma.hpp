// P(a, x) and Q(a, x) for 1/8 <= a < 512. One of them is x^a exp(-x) / Gamma(a) times a ratio, and
// the other is its complement.
//
//   x < max(a, 1)   P, by its series (DLMF 8.7.1)
//   beyond          Q, by the even part of Legendre's continued fraction (DLMF 8.9.2)
//
// The series' terms decrease from the first where x < a + 1, and the fraction's length grows as
// 1 / x for a small x. The careful path takes other a, x = 0, and the largest subnormal results.
#pragma once

#include "math/families/incomplete/kernel_tail.hpp"

namespace ndfn::math::incomplete {

// For the least a, see LaneTail. The greatest limits the series to 208 terms. The least x keeps
// x / a normal, and at the greatest the fraction's denominator is about x^8 = 2^400.
template <Lanes V>
NDFN_LANE Mask<V> suits_gamma_kernel(V a, V x) {
  return (a >= 0.125) & (a < 512.0) & (x >= 0x1p-1000) & (x < 0x1p50);
}

template <Lanes V>
NDFN_LANE Mask<V> is_past_series(V a, V x) {
  return (x >= a) & (x >= 1.0);
}

// factor exp(exponent). Unlike the careful path's ExpScaled, its exponent is in two parts.
template <Lanes V>
struct Scaled {
  Extended<V> exponent;
  V factor;
};

// x^a exp(-x) / Gamma(a) = sqrt(a / (2 pi)) exp(a log(x / a) + (a - x) - delta), where delta is the
// Stirling error of a.
template <Grade G, Lanes V>
NDFN_OUTLINED Scaled<V> gamma_density(const V& a, const V& delta, const V& x) {
  const Extended<V> a_minus_x = exact_sum(a, -x);
  const Extended<V> rest = exact_sum(a_minus_x.high, -delta);
  return {add_log_power<G>(a, quotient_of<G>(Extended<V>{x, 0.0}, Extended<V>{a, 0.0}),
                           Extended<V>{rest.high, rest.low + a_minus_x.low}),
          sqrt(a * (std::numbers::inv_pi / 2))};
}

// The ratio for P is r_1 / a, where r_n = 1 + x r_(n+1) / (a + n).
template <Grade G, Lanes V>
NDFN_OUTLINED V series_ratio(const V& a, const V& x, const Mask<V>& active) {
  const V terms = select(active, mul_add(sqrt(x), by_grade<G>(6.3, 8.7), by_grade<G>(5.5, 9)), 0.0);
  // A power of two near 1 / (a + 8) keeps q, the product of the a + n, from overflowing.
  const V scale = reduce_log(a + 8.0).scale;
  const V scaled_a = a * scale;
  const V scaled_x = x * scale;
  const auto step = [&](double n, Quotient<V> r) __attribute__((always_inline)) {
    const V q = r.q * mul_add(scale, n, scaled_a);
    return Quotient<V>{mul_add(scaled_x, r.p, q), q};
  };
  const auto [p, q] = recur_down(terms, Quotient<V>{1.0, 1.0}, step);
  return p / (a * q);
}

// The ratio for Q is r_1, where r_n = 1 / (x - a + 2n - 1 + n (a - n) r_(n+1)).
template <Grade G, Lanes V>
NDFN_OUTLINED V legendre_ratio(const V& a, const V& x, const Mask<V>& active) {
  const V varying_terms = mul_add(a * sqrt(x), by_grade<G>(2.6, 3.4), by_grade<G>(34, 98)) / x;
  const V terms = select(active, varying_terms + by_grade<G>(3.5, 5.5), 0.0);
  const V x_minus_a = x - a;
  const auto step = [&](double n, Quotient<V> r) __attribute__((always_inline)) {
    return Quotient<V>{r.q, mul_add(x_minus_a + (2 * n - 1), r.q, (a - n) * n * r.p)};
  };
  const auto [p, q] = recur_down(terms, Quotient<V>{0.0, 1.0}, step);
  return p / q;
}

// A subnormal result may be two steps off. A relative error of 2^-48 is one step at 2^-1026, and
// more above it, so those results are declined.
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
      // log1p(-mass) is log(u) plus what the rounding of u lost, over u.
      const V u = 1.0 - mass;
      return logarithm(u) + ((1.0 - u) - mass) / u;
    }
  }
};

template <class Law, Side S>
using GammaKernel = Kernel<2, GammaRegion<Law, S, Side::lower>, GammaRegion<Law, S, Side::upper>>;

template <Side S>
using LogGammaKernel = Kernel<2, LogGammaRegion<S, Side::lower>, LogGammaRegion<S, Side::upper>>;

}  // namespace ndfn::math::incomplete
