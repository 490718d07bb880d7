// K_v, K_n and the spherical k_n. Each starts from two orders mu and mu + 1 with |mu| <= 1/2, and
// goes up by recurrence (DLMF 10.29.1), whose terms are all positive.
//
//   K_v with x < 1            Temme's series (J. Comput. Phys. 19, 1975)
//   K_v with x >= 1           Temme's backward recurrence for U (DLMF 10.39.6)
//   K_v, hypot(v, x) >= 32    Debye's expansion instead
//   K_n                       the tables of orders 0 and 1
//   k_n                       the closed forms of orders 0 and 1 (DLMF 10.49.13)
//
// The edge at x = 1 is a matter of speed: the series lengthens with x, and the recurrence as 1 / x.
// `scripts/lengths.py modified_bessel` checks the lengths of both.
#pragma once

#include "math/families/bessel/temme.hpp"
#include "math/families/modified_bessel/kernel_debye.hpp"
#include "math/families/modified_bessel/kernel_order01.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::modified_bessel {

// K_(mu + n) from K_mu and K_(mu + 1), by K_(v + 1) = (2 v / x) K_v + K_(v - 1).
// No lane's n may be NaN.
template <Grade G, Lanes V>
NDFN_LANE V recur_up(V mu, V n, V x, Pair<V> start) {
  // 2 / x is in two parts, since its rounding would push every step the same way.
  const V two_over_x = 2.0 / x;
  const Extended<V> parts = halves_of(two_over_x);
  const V low = mul_add(residual(two_over_x, x, V(2.0)), 0.5 * two_over_x, parts.low);
  V previous = start.first;
  V current = start.second;
  V result = previous;
  for (int k = 1, last = static_cast<int>(largest(n)); k <= last; ++k) {
    result = select(n == static_cast<double>(k), current, result);
    const V v = mu + static_cast<double>(k);
    const V factor = G == Grade::single ? v * two_over_x : mul_add(v, parts.high, v * low);
    const V next = mul_add(factor, current, previous);
    previous = current;
    current = next;
  }
  return result;
}

// The nearest whole number, or 0 for an order that no region here covers.
template <Lanes V>
NDFN_LANE V steps_to(V order, double limit) {
  return select(order < limit, rint(order), V(0.0));
}

// Temme's series for x < 1. With c_k = (x^2 / 4)^k / k! and sigma = mu log(2 / x),
//
//   K_mu = sum of c_k f_k,   K_(mu + 1) = (2 / x) sum of c_k (p_k - k f_k)
//
//   f_0 = Gamma(1 + mu) Gamma(1 - mu) (Gamma_1 cosh(sigma) + Gamma_2 sinh(sigma) / mu)
//   p_0 = e^sigma Gamma(1 + mu) / 2     p_k = p_(k - 1) / (k - mu)
//   q_0 = e^-sigma Gamma(1 - mu) / 2    q_k = q_(k - 1) / (k + mu)
//   f_k = (k f_(k - 1) + p_(k - 1) + q_(k - 1)) / (k^2 - mu^2)
//
// The code's f, p and q include c_k. Up to k = 9, the sums at x = 1 are within 2^-55.
template <Grade G, Lanes V>
NDFN_LANE Pair<V> near_pair(V mu, V x) {
  const V abs_mu = abs(mu) + 0x1p-100;  // keeps sinh(sigma) / mu from 0 / 0
  const V e_less_one = expm1_of<G>(abs_mu * -log_of_normal<G>(0.5 * x));
  const V e_plus = e_less_one + 1.0;  // e^|sigma|
  const V e_minus = 1.0 / e_plus;
  const auto [gamma1, gamma2] = bessel::temme_gammas<G>(mu);
  const V r_plus = neg_mul_add(mu, gamma1, gamma2);  // 1 / Gamma(1 + mu)
  const V r_minus = mul_add(mu, gamma1, gamma2);     // 1 / Gamma(1 - mu)
  const V scale = 0.5 / (r_plus * r_minus);
  V f = scale * mul_add(gamma1, e_plus + e_minus,
                        gamma2 * (mul_add(e_less_one, e_minus, e_less_one) / abs_mu));
  V p = scale * r_minus * select(mu < 0.0, e_minus, e_plus);
  V q = scale * r_plus * select(mu < 0.0, e_plus, e_minus);
  Pair<V> sums{f, p};
  for (int i = 1; i <= 9; ++i) {
    const double k = i;
    const V ratio = x * x / (4 * k * neg_mul_add(mu, mu, k * k));
    f = mul_add(f, k, p + q) * ratio;
    p = p * ((k + mu) * ratio);
    q = q * ((k - mu) * ratio);
    sums = {sums.first + f, sums.second + neg_mul_add(f, k, p)};
  }
  return {sums.first, 2.0 * sums.second / x};
}

// The same pair times e^x, for x >= 1. The u_k are one multiple of U(mu + 1/2 + k, 2 mu + 1, 2 x).
// With w_k = (k - 1/2)^2 - mu^2 and S = the sum of u_k w_1 w_2 ... w_k / k!,
//
//   u_(k - 1)      = 2 (x + k) u_k - w_(k + 1) u_(k + 1)
//   e^x K_mu       = sqrt(pi / (2 x)) u_0 / S
//   e^x K_(mu + 1) = sqrt(pi / (2 x)) (u_0 + ((mu + 1/2) u_0 - w_1 u_1) / x) / S
template <Grade G, Lanes V>
NDFN_LANE Pair<V> far_pair(V mu, V x) {
  // The start a / x + b keeps the error under 2^-29 at single grade and 2^-53 at full.
  const V inverse = 1.0 / x;
  const V depth = G == Grade::single ? mul_add(inverse, 50.0, 5.5) : mul_add(inverse, 160.0, 9.5);
  const V start = select(x >= 1.0, rint(depth), V(0.0));
  const V two_x = x + x;
  const V mu_squared = mu * mu;
  V u = 0.0;         // u_k, which stays 0 until the lane's own start
  V w_u_next = 0.0;  // w_(k + 1) u_(k + 1)
  V sum = 0.0;
  for (auto i = static_cast<int>(largest(start)); i > 0; --i) {
    const double k = i;
    // This leaves room to grow by about start!, which is 2^1019 for the highest start, 170.
    u = select(start == k, V(0x1p-1000), u);
    const V w = (k - 0.5) * (k - 0.5) - mu_squared;
    const V u_previous = mul_sub(two_x + 2 * k, u, w_u_next);
    w_u_next = w * u;
    u = u_previous;
    sum = mul_add(w * (1 / k), sum, u);
  }
  const V scale = sqrt(0.5 * std::numbers::pi * inverse) / sum;
  return {u * scale, mul_add(mul_sub(mu + 0.5, u, w_u_next), inverse, u) * scale};
}

// The bound 2^-900 is a loose one that keeps 2 / x finite.
template <Form F, bool Far>
struct Temme {
  static constexpr int sort_by = Far ? 1 : -1;  // x sets the length of the backward recurrence

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return is_within_debye_radius(v, x) & (Far ? x >= 1.0 : (x > 0x1p-900) & (x < 1.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x) {
    const V n = steps_to(abs(v), debye_radius);
    const V mu = abs(v) - n;
    if constexpr (Far) {
      const V value = recur_up<G>(mu, n, x, far_pair<G>(mu, x));
      return F == Form::scaled ? value : value * exp_of_moderate<G>(-x);
    } else {
      const V value = recur_up<G>(mu, n, x, near_pair<G>(mu, x));
      return F == Form::plain ? value : value * exp_of_moderate<G>(x);
    }
  }
};

// The limit is for speed, since every lane waits for the longest recurrence.
inline constexpr double whole_order_limit = 256;

// The function of order mu + n, from its first two orders times e^x. The scaled value may overflow
// where the result would not, so an infinity is declined.
template <Grade G, Lanes V>
NDFN_LANE V from_scaled_pair(double mu, V n, V x, Pair<V> start) {
  const V scaled = recur_up<G>(V(mu), steps_to(abs(n), whole_order_limit), x, start);
  return decline_infinite(scaled * exp_of_moderate<G>(-x));
}

// The tables begin at 2^-7, and e^-x is a normal number up to moderate_exponent.
template <Lanes V>
NDFN_LANE Mask<V> suits_whole_order(V n, V x) {
  return (rint(n) == n) & (abs(n) < whole_order_limit) & (x >= 0x1p-7) &
         (x <= static_cast<double>(moderate_exponent));
}

struct WholeOrder : UsesPieces<KPieces<Form::scaled, 0>, KPieces<Form::scaled, 1>> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return suits_whole_order(n, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V x) {
    return from_scaled_pair<G>(0, n, x,
                               Pair<V>{look_up<KPieces<Form::scaled, 0>, G>(table, x).value,
                                       look_up<KPieces<Form::scaled, 1>, G>(table, x).value});
  }
};

// e^x k_0 = pi / (2 x) and e^x k_1 = e^x k_0 (1 + 1 / x).
struct HalfOddOrder {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (n >= 0.0) & suits_whole_order(n, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    const V inverse = 1.0 / x;
    const V zeroth = 0.5 * std::numbers::pi * inverse;
    return from_scaled_pair<G>(0.5, n, x, Pair<V>{zeroth, mul_add(zeroth, inverse, zeroth)});
  }
};

template <Form F>
using RealOrderK =
    Kernel<2, Temme<F, true>, AtFullGrade<Temme<F, false>>, AtFullGrade<Debye<Kind::k, F>>>;

struct Kv : RealOrderK<Form::plain> {};
struct Kve : RealOrderK<Form::scaled> {};
struct Kn : Kernel<2, WholeOrder> {};
struct SphericalKn : Kernel<2, HalfOddOrder> {};

}  // namespace ndfn::math::modified_bessel
