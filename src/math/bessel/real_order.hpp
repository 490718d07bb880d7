// J_v and Y_v for real v = n + mu, with n whole and |mu| <= 1/2.
//
//   8 <= x < 2^26      modulus and phase at order mu, then upward recurrence; J only for x >= |v|.
//                      A negative order shifts the phase (DLMF 10.4.7, 10.4.8), and needs x >= |v|
//   the rest, v >= 0   downward recurrence and Neumann's series, from which Y recurs upward
//   |v| > 1023, x < 2^-30 and overflow   the careful path
#pragma once

#include "math/adapted_regions.hpp"
#include "math/bessel/neumann.hpp"
#include "math/bessel/temme.hpp"
#include "math/bessel/whole_order.hpp"
#include "math/elementary/exp_core.hpp"
#include "math/elementary/trig_core.hpp"

namespace ndfn::math::bessel {

inline constexpr double real_seam = 8;
inline constexpr double right_angle = constants::pi_high / 2;

// A Chebyshev series in the order, whose coefficients are polynomials in u.
template <const auto& P0, const auto& P1, const auto& P2, const auto& P3, const auto& P4>
struct FractionSeries {
  template <Grade G, Lanes V>
  static NDFN_LANE V at(V mu, V u) {
    const V t1 = mul_sub(mu * mu, 8.0, 1.0);
    const V t2 = mul_sub(t1 + t1, t1, 1.0);
    V sum = t2 * polynomial<G, P2>(u);
    if constexpr (G == Grade::full) {
      sum = mul_add(mul_sub(t1 + t1, t2, t1), polynomial<G, P3>(u), sum);
      sum = mul_add(mul_sub(t2 + t2, t2, 1.0), polynomial<G, P4>(u), sum);
    }
    return (mul_add(t1, polynomial<G, P1>(u), sum) + polynomial<G, P0>(u)) * (mu * mu - 0.25);
  }
};

using FractionModulus =
    FractionSeries<fits::fraction_modulus0, fits::fraction_modulus1, fits::fraction_modulus2,
                   fits::fraction_modulus3, fits::fraction_modulus4>;
using FractionPhase =
    FractionSeries<fits::fraction_phase0, fits::fraction_phase1, fits::fraction_phase2,
                   fits::fraction_phase3, fits::fraction_phase4>;
using FractionDecay =
    FractionSeries<fits::fraction_decay0, fits::fraction_decay1, fits::fraction_decay2,
                   fits::fraction_decay3, fits::fraction_decay4>;

template <Kind K>
struct FarOfRealOrder {
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    const Mask<V> is_stable = x >= (K == Kind::j ? abs(v) : -v);
    return (x >= real_seam) & (x < far_limit) & (abs(v) <= double{order_limit}) & is_stable;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V v, V x) {
    const V order = safe_order(abs(v));
    const V mu = abs(v) - order;
    const V t = two_over_pi / x;
    const V u = t * t;
    const V shift = negate_by(mu, v) * right_angle;
    Phase<V> phase = reduce_phase(x, x - shift, phase_lag<K>, t, FractionPhase::at<G>(mu, u));
    phase.angle = phase.angle - shift;
    const V modulus = mul_add(u, FractionModulus::at<G>(mu, u), 1.0);
    const V decay =
        t * mul_add(mul_add(mu, modulus, 0.5), right_angle, FractionDecay::at<G>(mu, u));
    const auto [value, floor] =
        raised<K, G>(order, mu, x, pair_at<G>(phase, sqrt(t), modulus, decay));
    return {reflect_j(value, order, v), floor};
  }
};

// The factors that J needs, and for Y the others too.
template <Kind K, Grade G, Lanes V>
NDFN_LANE NeumannFactors<V> neumann_factors(V mu, V x) {
  const auto exponent = reduce_exponent<G>(-mu * log_of_normal<G>(0.5 * x));
  const V power = exp_near_zero<G>(exponent.r) * power_of_two(exponent.shifted);
  if constexpr (K == Kind::j) {
    return {power, 0.0, 0.0, temme_gammas<G>(mu)};
  } else {
    const V sine = rounded<G>(sine_near_zero<G>(Extended<V>{mu * right_angle, 0.0}));
    const V inverse = 1.0 / mu;
    return {power, rounded<G>(expm1_parts<G>(exponent)) * (power + 1.0) * inverse,
            2.0 * sine * sine * inverse, temme_gammas<G>(mu)};
  }
}

template <Kind K>
struct NearOfRealOrder {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    const Mask<V> is_low = K == Kind::j ? (x < real_seam) | (x < v) : x < real_seam;
    return is_low & (x >= 0x1p-30) & (v >= (K == Kind::j ? -0.5 : 0.0)) &
           (v <= double{order_limit});
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V v, V x) {
    static_assert(K == Kind::j || G == Grade::full, "short series fail beside the zeros of Y");
    const Mask<V> covered = covers(v, x);
    const V order = safe_order(select(covered, v, V(0.0)));
    const V size = select(covered, x, V(1.0));
    const V mu = select(abs(v - order) < 0x1p-100, V(0x1p-100), v - order);  // a divisor
    const V start =
        downward_start<G>(K == Kind::j ? select(size < order, order, size) : size, size);
    // The rounding of 2 / x would shift the phase, if it were the same at each step.
    const V t = 2.0 / size;
    const V t_low = residual(t, size, V(2.0)) * (0.5 * t);
    const V offset = mu * t;

    NeumannSums<V> sums{mu};
    V even = 0.0;
    V odd = 0.0;
    V wanted = 0.0;
    for (double k = largest(start); k > 0; k -= 2) {
      even = select(start == k, V(0x1p-900), even);
      const V below = mul_sub(mul_add(t, k, mul_add(t_low, k, offset)), even, odd);
      sums.template add<K == Kind::y>(k / 2, even, below - odd);
      if constexpr (K == Kind::j)
        wanted = select(order == k, even, select(order == k - 1, below, wanted));
      odd = below;
      even = mul_sub(mul_add(t, k - 1, mul_add(t_low, k - 1, offset)), odd, even);
    }

    const NeumannFactors<V> f = neumann_factors<K, G>(mu, size);
    const V total = decline_infinite(f.power * (even + sums.of_j));
    const V reciprocal_gamma = neg_mul_add(mu, f.gammas.first, f.gammas.second);
    constexpr double floor = floor_of(0x1p-48);
    if constexpr (K == Kind::j) {
      return {select(order == 0.0, even, wanted) * reciprocal_gamma / total,
              select(size > v, V(floor), V(0.0))};
    } else {
      const V scale = reciprocal_gamma / (constants::pi_high * total);
      const auto [y, y_next] = sums.second_kind({even, odd}, size, f);
      return raised<K, G>(order, mu, size, {y * scale, y_next * scale, floor});
    }
  }
};

// order / x times a function, less that of the next order, is its derivative (DLMF 10.6.2,
// 10.51.2). This declines where the terms cancel or leave the normal range, and where the rounding
// of order + 1 would show.
struct SlopeFromNeighbours {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V order, V x, V at, V /*next*/) {
    return (abs(order) < 64.0) & (x > 0x1p-20) & ((order >= 0.0) | (x > -order)) &
           is_positive_normal(abs(at));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V order, V x, V at, V next) {
    const V slope = decline_infinite(mul_sub(order / x, at, next));
    return select(abs(slope) > 0x1p-20 * abs(at), slope, V(not_a_number));
  }
};

struct Jv : Kernel<2, FarOfRealOrder<Kind::j>, NearOfRealOrder<Kind::j>> {};
struct Yv : Kernel<2, FarOfRealOrder<Kind::y>, AtFullGrade<NearOfRealOrder<Kind::y>>> {};
struct Slope : Kernel<4, AtFullGrade<SlopeFromNeighbours>> {};

}  // namespace ndfn::math::bessel
