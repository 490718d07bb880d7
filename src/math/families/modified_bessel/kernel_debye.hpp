// I and K by Debye's expansions (DLMF 10.41.3 and 10.41.4), with s = hypot(v, x) >= 32.
//
//   |v| < 2^18 and x < 2^40    LogDebye, the quick way to log K, and to log I for v >= 0
//   |v| < 2^50 and x < 2^500   ByDebye, for every form and derivative; I at v < 0 by reflection
//
// With p = v / s and E = s - v log((v + s) / x), they are
//
//   I_v(x) = e^E  sqrt(1 / (2 pi s))   times the sum of (U_k(p) / p^k) (1 / s)^k
//   K_v(x) = e^-E sqrt(pi / (2 s))     times the sum of (U_k(p) / p^k) (-1 / s)^k
//
// Written in powers of 1 / s, they hold down to v = 0.
#pragma once

#include <numbers>

#include "math/core/dual.hpp"
#include "math/core/trig.hpp"
#include "math/families/bessel/debye_polynomials.hpp"
#include "math/families/modified_bessel/kernel_scaled.hpp"

namespace ndfn::math::modified_bessel {

// At s = 32 the first term left out is under 2^-34 at single grade and 2^-50 at full
// (`scripts/lengths.py modified_bessel`).
template <Grade G>
inline constexpr std::size_t debye_length = G == Grade::single ? 7 : 13;

// From this s on, the single grade's length is within 2^-55.
inline constexpr double far_debye_radius = 256;

// The polynomials' coefficients, in the order in which Horner's rule reads them.
template <Grade G>
inline constexpr auto debye_coefficients = [] {
  std::array<double, debye_length<G>*(debye_length<G> + 1) / 2> flat{};
  std::size_t next = 0;
  for (std::size_t k = debye_length<G>; k-- > 0;) {
    for (std::size_t j = k + 1; j-- > 0;) {
      flat[next++] = static_cast<double>(bessel::debye_polynomials[k][j]);
    }
  }
  return flat;
}();

struct UsesDebyeCoefficients {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return table_of(debye_coefficients<G>);
  }
};

// U_k(p) / p^k. It moves `coefficients` on to the next lower k.
template <class T>
NDFN_LANE T next_debye_polynomial(const double*& coefficients, std::size_t k, T p_squared) {
  T sum(*coefficients++);
  for (std::size_t j = 0; j < k; ++j) sum = mul_add(sum, p_squared, *coefficients++);
  return sum;
}

// The sums for I and for K at full grade, with t = 1 / s. Only lanes that are `near` get all terms.
template <class T, class M>
NDFN_LANE Pair<T> debye_sums(const double* coefficients, T t, T p_squared, M near) {
  constexpr std::size_t all = debye_length<Grade::full>;
  constexpr std::size_t few = debye_length<Grade::single>;
  const bool needs_all = any(near);
  if (!needs_all) coefficients += (all * (all + 1) - few * (few + 1)) / 2;
  const T zero(0.0);
  Pair<T> sums{zero, zero};
  for (std::size_t k = needs_all ? all : few; k-- > 0;) {
    T term = next_debye_polynomial(coefficients, k, p_squared);
    if (k >= few) term = select(near, term, zero);
    sums = {mul_add(sums.first, t, term), mul_add(sums.second, -t, term)};
  }
  return sums;
}

template <Lanes V>
NDFN_LANE Mask<V> is_within_debye_radius(V v, V x) {
  return mul_add(v, v, x * x) < debye_radius * debye_radius;
}

// s = hypot(v, x).
template <Grade G, Lanes V>
NDFN_LANE Extended<V> radius_of(V v, V x) {
  if constexpr (G == Grade::single) return {sqrt(mul_add(v, v, x * x)), 0.0};
  return root_of(sum_of(exact_product(v, v), exact_product(x, x)));
}

// log((v + s) / x). The two terms of E are about as large as v where they cancel, which for
// v < 2^18 costs 18 bits. So each grade works in more precision than its result has.
template <Grade G, Lanes V>
NDFN_LANE Extended<V> debye_angle(V v, V x, Extended<V> s) {
  const Extended<V> sum = ordered_sum(s.high, v);
  const V ratio = sum.high / x;
  if constexpr (G == Grade::single) return {log_of_normal<Grade::full>(ratio), 0.0};
  const Extended<V> log = extended_log<G>(ratio);
  return {log.high, log.low + (residual(ratio, x, sum.high) + (sum.low + s.low)) / sum.high};
}

template <Kind K>
struct LogDebye : UsesDebyeCoefficients {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    const V order = K == Kind::k ? abs(v) : v;
    return (order >= 0.0) & (order < 0x1p18) & (x > least_x) & (x < 0x1p40) &
           !is_within_debye_radius(v, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* coefficients, V v, V x) {
    constexpr double sign = K == Kind::i ? 1 : -1;
    const Extended<V> s = radius_of<G>(v, x);
    const V t = sign / s.high;
    const V p_squared = (v * t) * (v * t);
    V sum = 0.0;
    for (std::size_t k = debye_length<G>; k-- > 0;) {
      sum = mul_add(sum, t, next_debye_polynomial(coefficients, k, p_squared));
    }
    constexpr double pi = std::numbers::pi;
    const V log_factor = log_of_normal<G>(sum * sqrt(t * (K == Kind::i ? 0.5 / pi : -0.5 * pi)));

    const Extended<V> angle = debye_angle<G>(abs(v), x, s);
    if constexpr (G == Grade::single) {
      return {mul_add(neg_mul_add(abs(v), angle.high, s.high), sign, log_factor),
              floor_of(0x1p-31)};
    } else {
      const Extended<V> e = sum_of(s, product_of<G>(angle, -abs(v)));
      return {sign * (e.high + mul_add(sign, log_factor, e.low)), floor_of(0x1p-45)};
    }
  }
};

// I and K times e^(shift x), for v >= 0. With d = s - x = v^2 / (s + x) and the angle above,
//
//   E = x + d - v angle      dE / dx = 1 + d / x      dE / dv = -angle
template <Part P, Lanes V>
NDFN_OUTLINED Pair<Scaled<V>> debye_pair(const double* coefficients, V v, V x, double shift) {
  constexpr Grade full = Grade::full;
  const Extended<V> s = radius_of<full>(v, x);
  const Extended<V> angle = debye_angle<full>(v, x, s);
  const Extended<V> d = quotient_of<full>(exact_product(v, v), sum_of(s, {x, 0.0}));
  const Extended<V> v_angle = product_of<full>(ordered_sum(angle.high, angle.low), v);
  const Extended<V> e = sum_of(d, negated(v_angle));
  Pair<Scaled<V>> f{{0.0, sum_of(e, {(shift + 1) * x, 0.0})},
                    {0.0, sum_of(negated(e), {(shift - 1) * x, 0.0})}};

  const V t = 1.0 / s.high;
  const V p = v * t;
  const Mask<V> near = s.high < far_debye_radius;
  Pair<V> sums{0.0, 0.0};
  if constexpr (P == Part::value) {
    sums = debye_sums(coefficients, t, p * p, near);
  } else {
    constexpr bool in_x = P == Part::in_variable;
    const V t_rate = -(in_x ? x * t : p) * t;
    const V p_derivative = in_x ? p * t_rate : mul_add(p, t_rate, t);
    const auto [i, k] = debye_sums(coefficients, Dual<V>(t, t * t_rate),
                                   Dual<V>(p * p, 2.0 * p * p_derivative), near);
    sums = {i.value, k.value};
    const V e_rate = in_x ? d.high / x : -rounded<full>(angle);
    f.first.rate = (e_rate + (in_x ? shift + 1 : 0)) + mul_add(t_rate, 0.5, i.derivative / i.value);
    f.second.rate =
        ((in_x ? shift - 1 : 0) - e_rate) + mul_add(t_rate, 0.5, k.derivative / k.value);
    f.first.rate_size = abs(f.first.rate) - t_rate;
    f.second.rate_size = abs(f.second.rate) - t_rate;
  }

  // An exponent is within 2^-63 of v angle. Where that is too coarse for e^E, it still serves if
  // the result is far out of range, and then for the logarithm too.
  const V root = sqrt(t * (0.5 / std::numbers::pi));
  const V least = select(v_angle.high < 0x1p19, V(0.0), v_angle.high * 0x1p-8);
  f.first.factor = select(abs(f.first.exponent.high) >= least, sums.first * root, V(not_a_number));
  f.second.factor = select(abs(f.second.exponent.high) >= least,
                           sums.second * root * std::numbers::pi, V(not_a_number));
  return f;
}

// I_v + weight sin(pi v) K_v / pi. A weight of 2 gives I_-v (DLMF 10.27.2). Where the terms cancel,
// their ratio is within 2^-50 + 2^-62 v, and the sum must keep 42 bits.
template <Part P, Lanes V>
NDFN_OUTLINED Scaled<V> reflected(Pair<Scaled<V>> f, V v, double weight) {
  const Angle<V> angle = reduce_half_turns<Grade::full>(v);
  const V sine = sine_of<Grade::full>(angle);
  f.second.factor = f.second.factor * sine * (weight / std::numbers::pi);
  if constexpr (P == Part::in_parameter) {
    const V sine_rate = std::numbers::pi * cosine_of<Grade::full>(angle) / sine;
    f.second.rate = f.second.rate + sine_rate;
    f.second.rate_size = f.second.rate_size + abs(sine_rate);
  }
  return sum_of(f.first, f.second, mul_add(v, 0x1p-20, 0x1p-6));
}

template <Kind K>
struct ByDebye : UsesDebyeCoefficients {
  static constexpr Kind kind = K;

  // The upper bounds keep the orders' fractions, and x^2 finite.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (abs(v) < 0x1p50) & (x > least_x) & (x < 0x1p500) & !is_within_debye_radius(v, x);
  }

  template <Part P, Lanes V>
  static NDFN_LANE Scaled<V> solve(const double* coefficients, V v, V x, double shift) {
    const Pair<Scaled<V>> both = debye_pair<P>(coefficients, abs(v), x, shift);
    Scaled<V> f = K == Kind::i ? both.first : both.second;
    if (const Mask<V> reflects = v < 0.0; K == Kind::i && any(reflects)) {
      const Scaled<V> sum = reflected<P>(both, abs(v), 2);
      f = {select(reflects, sum.factor, f.factor),
           select_extended(reflects, sum.exponent, f.exponent), select(reflects, sum.rate, f.rate),
           select(reflects, sum.rate_size, f.rate_size)};
    }
    if constexpr (P == Part::in_parameter) {
      // The expansion of I is even in v. It lacks the rate -K / I, up to 2^-90, that I has at 0.
      // That of K has a rate of about v / x, which must not underflow.
      const Mask<V> holds = K == Kind::i ? abs(v) > 0x1p-40 : (abs(v) > 0x1p-400) | (v == 0.0);
      f.rate = select(holds, negate_by(f.rate, v), V(not_a_number));
    }
    return f;
  }
};

}  // namespace ndfn::math::modified_bessel
