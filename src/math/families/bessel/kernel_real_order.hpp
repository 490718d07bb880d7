// J_v and Y_v for real v = n + mu, with n whole and |mu| <= 1/2.
//
//   8 <= x < 2^26      modulus and phase at order mu, then upward recurrence; J only for x >= |v|.
//                      A negative order shifts the phase (DLMF 10.4.7, 10.4.8), and needs x >= |v|
//   the rest, v >= 0   downward recurrence and Neumann's series, from which Y recurs upward
//   |v| > 1023, x < 2^-30 and overflow   the careful path
#pragma once

#include "math/core/exp.hpp"
#include "math/core/trig.hpp"
#include "math/families/bessel/kernel_neumann.hpp"
#include "math/families/bessel/kernel_whole_order.hpp"
#include "math/families/bessel/temme.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::bessel {

inline constexpr double real_seam = 8;
inline constexpr double right_angle = constants::pi_high / 2;

// The recurrence's factor 2 (mu + k) / x. At full grade 2 / x has two parts, or its rounding would
// add up over the steps.
template <Grade G, Lanes V>
struct RealFactor {
  V t;
  V t_low;
  V offset;

  NDFN_LANE RealFactor(V mu, V x)
      : t(2.0 / x), t_low(residual(t, x, V(2.0)) * (0.5 * t)), offset(mu * t) {}
  NDFN_LANE V operator()(V k) const {
    return mul_add(k, t, G == Grade::full ? mul_add(k, t_low, offset) : offset);
  }
};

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
        raised<K>(order, RealFactor<G, V>(mu, x), pair_at<G>(phase, sqrt(t), modulus, decay));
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

// What the downward recurrence leaves, all in one unknown multiple.
template <Lanes V>
struct Descent {
  NeumannSums<V> sums;
  Pair<V> lowest;  // J_mu and J_(mu + 1)
  V wanted;        // J_(mu + order), for Kind::j

  // The divisor that takes the multiple out.
  [[nodiscard]] NDFN_LANE V multiple(const NeumannFactors<V>& f) const {
    const V reciprocal_gamma = neg_mul_add(sums.mu, f.gammas.first, f.gammas.second);
    return decline_infinite(f.power * (lowest.first + sums.of_j) / reciprocal_gamma);
  }
};

template <Kind K, Grade G, Lanes V>
NDFN_LANE Descent<V> descend(V order, V mu, V x) {
  const V start = downward_start<G>(K == Kind::j ? select(x < order, order, x) : x, x);
  const RealFactor<G, V> factor(mu, x);
  NeumannSums<V> sums{mu};
  V even = 0.0;
  V odd = 0.0;
  V wanted = 0.0;
  for (double k = largest(start); k > 0; k -= 2) {
    even = select(start == k, V(0x1p-900), even);
    const V below = mul_sub(factor(k), even, odd);
    sums.template add<K == Kind::y>(k / 2, even, below - odd);
    odd = below;
    even = mul_sub(factor(k - 1), odd, even);
    if constexpr (K == Kind::j) {
      wanted = select(order == k - 1, odd, select(order == k - 2, even, wanted));
    }
  }
  return {sums, {even, odd}, wanted};
}

inline constexpr double descent_floor = floor_of(0x1p-48);

struct NearJ {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (x >= 0x1p-30) & ((x < real_seam) | (x < v)) & (v >= -0.5) & (v <= double{order_limit});
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V v, V x) {
    const Mask<V> covered = covers(v, x);
    const V order = safe_order(select(covered, v, V(0.0)));
    const V mu = v - order;
    const Descent<V> descent = descend<Kind::j, G>(order, mu, select(covered, x, V(1.0)));
    return {descent.wanted / descent.multiple(neumann_factors<Kind::j, G>(mu, x)),
            select(x > v, V(descent_floor), V(0.0))};
  }
};

struct NearY {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (x >= 0x1p-30) & (x < real_seam) & (v >= 0.0) & (v <= double{order_limit});
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V v, V x) {
    static_assert(G == Grade::full, "the short series fail beside the zeros of Y");
    const Mask<V> covered = covers(v, x);
    const V order = safe_order(select(covered, v, V(0.0)));
    const V fraction = v - order;
    // At a negative order Neumann's series cancels by (x/2)^(-2 mu), so there it is reflected.
    const Mask<V> reflects = (fraction < 0.0) & (x > 2.0);
    const V divisor = select(abs(fraction) < 0x1p-100, V(0x1p-100), fraction);
    const V mu = select(reflects, -divisor, divisor);
    const Descent<V> descent = descend<Kind::y, G>(order, mu, select(covered, x, V(1.0)));
    const NeumannFactors<V> f = neumann_factors<Kind::y, G>(mu, x);
    const auto [y, y_next] = descent.sums.second_kind(descent.lowest, x, f);

    // Reflection, with the sine from DLMF 5.5.3 and pi Y in place of Y.
    const V odd_part = mu * f.gammas.first;
    const V sine = (f.gammas.second - odd_part) * (f.gammas.second + odd_part) * mu *
                   (constants::pi_high * constants::pi_high);
    const V cosine = neg_mul_add(mu, f.versine, 1.0);
    const V mirror = mul_add(sine, descent.lowest.first, cosine * y);
    const V mirror_next = mul_add(sine, descent.lowest.second, cosine * y_next);

    const RealFactor<G, V> factor(fraction, x);
    const V scale = std::numbers::inv_pi / descent.multiple(f);
    const FirstTwo<V> start{
        select(reflects, mirror, y) * scale,
        select(reflects, mul_add(factor.offset, mirror, mirror_next), y_next) * scale,
        descent_floor};
    return raised<Kind::y>(order, factor, start);
  }
};

struct Jv : Kernel<2, FarOfRealOrder<Kind::j>, NearJ> {};
struct Yv : Kernel<2, FarOfRealOrder<Kind::y>, AtFullGrade<NearY>> {};

}  // namespace ndfn::math::bessel
