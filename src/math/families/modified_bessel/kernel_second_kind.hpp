// K_v, K_n and the spherical k_n. Each starts from two orders mu and mu + 1 with |mu| <= 1/2, and
// goes up by recurrence (DLMF 10.29.1), whose terms are all positive.
//
//   K_v with x < 1            Temme's series (J. Comput. Phys. 19, 1975)
//   K_v with x >= 1           Temme's backward recurrence for U (DLMF 10.39.6)
//   K_v, hypot(v, x) >= 32    Debye's expansion instead
//   K_n                       the tables of orders 0 and 1
//   k_n                       the closed forms of orders 0 and 1 (DLMF 10.49.13)
#pragma once

#include "math/families/bessel/temme.hpp"
#include "math/families/modified_bessel/kernel_debye.hpp"
#include "math/families/modified_bessel/kernel_order01.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::modified_bessel {

// K_(mu + steps). No lane's steps may be NaN.
template <Grade G, Lanes V>
NDFN_LANE V climb(V mu, V steps, V x, Pair<V> start) {
  // 2 / x in two parts, since its rounding would push every step the same way.
  const V t = 2.0 / x;
  const Extended<V> parts = halves_of(t);
  const V low = mul_add(residual(t, x, V(2.0)), 0.5 * t, parts.low);
  V current = start.first;
  V next = start.second;
  V result = current;
  for (int k = 1, last = static_cast<int>(largest(steps)); k <= last; ++k) {
    result = select(steps == static_cast<double>(k), next, result);
    const V order = mu + static_cast<double>(k);
    const V ratio = G == Grade::single ? order * t : mul_add(order, parts.high, order * low);
    const V following = mul_add(ratio, next, current);
    current = next;
    next = following;
  }
  return result;
}

// The nearest whole number, or 0 for an order that no region here covers.
template <Lanes V>
NDFN_LANE V steps_to(V order, double limit) {
  return select(order < limit, rint(order), V(0.0));
}

// K_mu and K_(mu + 1), for x < 1.
template <Grade G, Lanes V>
NDFN_LANE Pair<V> near_pair(V mu, V x) {
  // The least size keeps sinh(mu depth) / mu from 0 / 0.
  const V size = abs(mu) + 0x1p-100;
  const V rise = expm1_of<G>(size * -log_of_normal<G>(0.5 * x));
  const V greater = rise + 1.0;
  const V lesser = 1.0 / greater;
  const auto [odd, even] = bessel::temme_gammas<G>(mu);
  const V above = neg_mul_add(mu, odd, even);  // 1 / Gamma(1 + mu)
  const V below = mul_add(mu, odd, even);
  const V scale = 0.5 / (above * below);
  V f = scale * mul_add(odd, greater + lesser, even * (mul_add(rise, lesser, rise) / size));
  V p = scale * below * select(mu < 0.0, lesser, greater);
  V q = scale * above * select(mu < 0.0, greater, lesser);
  Pair<V> sums{f, p};
  for (int i = 1; i <= 9; ++i) {
    const double k = i;
    const V step = x * x / (4 * k * neg_mul_add(mu, mu, k * k));
    f = mul_add(f, k, p + q) * step;
    p = p * ((k + mu) * step);
    q = q * ((k - mu) * step);
    sums = {sums.first + f, sums.second + neg_mul_add(f, k, p)};
  }
  return {sums.first, 2.0 * sums.second / x};
}

// The same pair times e^x, for x >= 1. Here u is U(mu + 1/2 + k, 2 mu + 1, 2 x) up to a common
// factor, and stays 0 until the lane's own start.
template <Grade G, Lanes V>
NDFN_LANE Pair<V> far_pair(V mu, V x) {
  // Far enough up for 2^-29 or 2^-53.
  const V inverse = 1.0 / x;
  const V reach = G == Grade::single ? mul_add(inverse, 50.0, 5.5) : mul_add(inverse, 160.0, 9.5);
  const V start = select(x >= 1.0, rint(reach), V(0.0));
  const V twice = x + x;
  const V square = mu * mu;
  V u = 0.0;
  V above = 0.0;  // ((k + 1/2)^2 - mu^2) times the u before
  V sum = 0.0;
  for (auto i = static_cast<int>(largest(start)); i > 0; --i) {
    const double k = i;
    u = select(start == k, V(0x1p-1000), u);
    const V weight = (k - 0.5) * (k - 0.5) - square;
    const V below = mul_sub(twice + 2 * k, u, above);
    above = weight * u;
    u = below;
    sum = mul_add(weight * (1 / k), sum, u);
  }
  const V scale = sqrt(0.5 * std::numbers::pi * inverse) / sum;
  return {u * scale, mul_add(mul_sub(mu + 0.5, u, above), inverse, u) * scale};
}

template <Form F, bool Far>
struct Temme {
  static constexpr int sort_by = Far ? 1 : -1;  // x sets the length of the backward recurrence

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return is_within_debye_radius(v, x) & (Far ? x >= 1.0 : (x > 0x1p-900) & (x < 1.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x) {
    const V steps = steps_to(abs(v), debye_radius);
    const V mu = abs(v) - steps;
    if constexpr (Far) {
      const V value = climb<G>(mu, steps, x, far_pair<G>(mu, x));
      return F == Form::scaled ? value : value * exp_of_moderate<G>(-x);
    } else {
      const V value = climb<G>(mu, steps, x, near_pair<G>(mu, x));
      return F == Form::plain ? value : value * exp_of_moderate<G>(x);
    }
  }
};

inline constexpr double whole_order_limit = 256;

// The function of order mu + n, from its first two orders times e^x. Overflow may be early.
template <Grade G, Lanes V>
NDFN_LANE V from_scaled_pair(double mu, V n, V x, Pair<V> start) {
  const V scaled = climb<G>(V(mu), steps_to(abs(n), whole_order_limit), x, start);
  return decline_infinite(scaled * exp_of_moderate<G>(-x));
}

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
