// J_v and Y_v for real |v| = n + mu, with n whole and |mu| <= 1/2.
//
//   far, 8 <= x < 2^44   modulus and phase at order mu, then upward recurrence. J, and Y of a
//                        negative order, need x >= |v| for that to be stable
//   near, the rest       downward recurrence and Neumann's series, from which Y recurs upward.
//                        J needs v >= -1/2, and Y needs v >= 0
//   |v| > 127, other negative orders, x < 2^-30 and overflow   kernel_any_order.hpp
#pragma once

#include "math/core/exp.hpp"
#include "math/core/trig.hpp"
#include "math/families/bessel/kernel_whole_order.hpp"
#include "math/families/bessel/neumann.hpp"
#include "math/families/bessel/temme.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::bessel {

// Where the fits of modulus and phase begin. Like far_start, it is a matter of speed.
inline constexpr double real_far_start = 8;
// From here on |mu log(x / 2)| is under 11, which limits the rounding error of (2/x)^mu.
inline constexpr double real_near_start = 0x1p-30;
inline constexpr double right_angle = constants::pi_high / 2;

// The factor 2 (mu + k) / x of the recurrence. At full grade 2 / x has two parts, or its rounding
// would add up over the steps.
template <Grade G, Lanes V>
struct RealFactor {
  V high;       // 2 / x
  V low;        // its rounding error
  V at_k_zero;  // 2 mu / x

  NDFN_LANE RealFactor(V mu, V x)
      : high(2.0 / x), low(residual(high, x, V(2.0)) * (0.5 * high)), at_k_zero(mu * high) {}
  NDFN_LANE V operator()(V k) const {
    return mul_add(k, high, G == Grade::full ? mul_add(k, low, at_k_zero) : at_k_zero);
  }
};

// P(mu, u) = (mu^2 - 1/4) times the sum of T_j(8 mu^2 - 1) p_j(u), where the T_j are Chebyshev
// polynomials. The single grade stops at j = 2.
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
using FractionDerivative = FractionSeries<fits::fraction_derivative0, fits::fraction_derivative1,
                                          fits::fraction_derivative2, fits::fraction_derivative3,
                                          fits::fraction_derivative4>;

// With t = 2 / (pi x), u = t^2 and a fit P for each line, in the letters of pair_at:
//
//   theta = x - (2 mu + 1) pi / 4 + t P(mu, u)
//   m     = 1 + u P(mu, u)
//   d     = t ((mu m + 1/2) pi / 2 + P(mu, u))
//
// A negative order adds pi |v| to the phase (DLMF 10.4.6). That reverses the shift by
// mu pi / 2, and leaves a factor (-1)^n.
template <Kind K>
struct FarOfRealOrder {
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    const Mask<V> is_stable = x >= (K == Kind::j ? abs(v) : -v);
    return (x >= real_far_start) & (x < far_limit) & (abs(v) <= double{order_limit}) & is_stable;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V v, V x) {
    const V n = safe_order(select(covers(v, x), abs(v), V(0.0)));
    const V mu = abs(v) - n;
    const V t = two_over_pi / x;
    const V u = t * t;
    const V shift = negate_by(mu, v) * right_angle;
    Phase<V> theta = reduce_phase(x, x - shift, phase_lag<K>, t, FractionPhase::at<G>(mu, u));
    theta.angle = theta.angle - shift;
    const V m = mul_add(u, FractionModulus::at<G>(mu, u), 1.0);
    const V d = t * mul_add(mul_add(mu, m, 0.5), right_angle, FractionDerivative::at<G>(mu, u));
    const auto [value, floor] =
        upward_estimate<K>(n, RealFactor<G, V>(mu, x), pair_at<G>(theta, sqrt(t), m, d));
    return {with_parity(value, n, v), floor};
  }
};

// J needs only the power and the gammas. For Y, 1 - cos(pi mu) = 2 sin(pi mu / 2)^2.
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

// What the downward recurrence leaves. Its f_k are one unknown multiple of the J_(mu + k).
template <Lanes V>
struct Descent {
  NeumannSums<V> sums;
  Pair<V> lowest;  // f_0 and f_1
  V f_n;           // only for Kind::j

  // The multiple is (2/x)^mu Gamma(1 + mu) (f_0 + the sum with h_k).
  [[nodiscard]] NDFN_LANE V multiple(const NeumannFactors<V>& f) const {
    const V reciprocal_gamma = neg_mul_add(sums.mu, f.gammas.first, f.gammas.second);
    return decline_infinite(f.power * (lowest.first + sums.of_j) / reciprocal_gamma);
  }
};

// f_(k - 1) = (2 (mu + k) / x) f_k - f_(k + 1) (DLMF 10.6.1). A lane stays 0 until its own start.
template <Kind K, Grade G, Lanes V>
NDFN_LANE Descent<V> descend(V n, V mu, V x) {
  const V start = downward_start<G>(K == Kind::j ? select(x < n, n, x) : x, x);
  const RealFactor<G, V> factor(mu, x);
  NeumannSums<V> sums{mu};
  V f_even = 0.0;
  V f_odd = 0.0;
  V f_n = 0.0;
  for (double k = largest(start); k > 0; k -= 2) {
    f_even = select(start == k, V(downward_seed), f_even);
    const V f_k_less_1 = mul_sub(factor(k), f_even, f_odd);
    sums.template add<K == Kind::y>(k / 2, f_even, f_k_less_1 - f_odd);
    f_odd = f_k_less_1;
    f_even = mul_sub(factor(k - 1), f_odd, f_even);
    if constexpr (K == Kind::j) f_n = select(n == k - 1, f_odd, select(n == k - 2, f_even, f_n));
  }
  return {sums, {f_even, f_odd}, f_n};
}

// The error is absolute where the functions have zeros, which needs x > v.
inline constexpr double descent_floor = floor_of(0x1p-48);

struct NearJ {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (x >= real_near_start) & ((x < real_far_start) | (x < v)) & (v >= -0.5) &
           (v <= double{order_limit});
  }

  // Lanes that are not covered take n = 0 and x = 1, which keeps their recurrence short.
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V v, V x) {
    const Mask<V> covered = covers(v, x);
    const V n = safe_order(select(covered, v, V(0.0)));
    const V mu = v - n;
    const Descent<V> descent = descend<Kind::j, G>(n, mu, select(covered, x, V(1.0)));
    return {descent.f_n / descent.multiple(neumann_factors<Kind::j, G>(mu, x)),
            select(x > v, V(descent_floor), V(0.0))};
  }
};

// Y at the orders v - n and v - n + 1, and then upward. At a negative order mu, Neumann's series
// cancels by (x/2)^(-2 mu), which exceeds 1 for x > 2. There it is summed at mu = n - v > 0
// instead, and reflected (DLMF 10.4.5):
//
//    Y_(-mu)     = sin(pi mu) J_mu       + cos(pi mu) Y_mu
//   -Y_(-mu - 1) = sin(pi mu) J_(mu + 1) + cos(pi mu) Y_(mu + 1)
//
// One step of the recurrence then gives Y_(-mu + 1).
struct NearY {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (x >= real_near_start) & (x < real_far_start) & (v >= 0.0) & (v <= double{order_limit});
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V v, V x) {
    static_assert(G == Grade::full, "the short series fail beside the zeros of Y");
    const Mask<V> covered = covers(v, x);
    const V n = safe_order(select(covered, v, V(0.0)));
    const V fraction = v - n;
    const Mask<V> reflects = (fraction < 0.0) & (x > 2.0);
    // The factors divide by mu, so 0 becomes a number that is too small to change Y.
    const V nonzero = select(abs(fraction) < 0x1p-100, V(0x1p-100), fraction);
    const V mu = select(reflects, -nonzero, nonzero);
    const Descent<V> descent = descend<Kind::y, G>(n, mu, select(covered, x, V(1.0)));
    const NeumannFactors<V> f = neumann_factors<Kind::y, G>(mu, x);
    const auto [y, y_next] = descent.sums.second_kind(descent.lowest, x, f);

    // These are pi Y, so the sine takes a factor pi. By DLMF 5.5.3,
    // pi sin(pi mu) = pi^2 mu (Gamma_2 - mu Gamma_1) (Gamma_2 + mu Gamma_1).
    const V mu_gamma1 = mu * f.gammas.first;
    const V pi_sine = (f.gammas.second - mu_gamma1) * (f.gammas.second + mu_gamma1) * mu *
                      (constants::pi_high * constants::pi_high);
    const V cosine = neg_mul_add(mu, f.versine, 1.0);
    const V reflected = mul_add(pi_sine, descent.lowest.first, cosine * y);
    const V reflected_next = mul_add(pi_sine, descent.lowest.second, cosine * y_next);

    const RealFactor<G, V> factor(fraction, x);
    const V scale = std::numbers::inv_pi / descent.multiple(f);
    const FirstTwo<V> start{
        select(reflects, reflected, y) * scale,
        select(reflects, mul_add(factor.at_k_zero, reflected, reflected_next), y_next) * scale,
        descent_floor};
    return upward_estimate<Kind::y>(n, factor, start);
  }
};

}  // namespace ndfn::math::bessel
