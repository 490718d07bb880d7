// I and K by Debye's expansions (DLMF 10.41.3 and 10.41.4), with s = hypot(v, x).
//
//   s >= 32, |v| < 2^18 and 2^-900 < x < 2^40   the expansions; I needs v >= 0
//
// With p = v / s and E = s - v log((v + s) / x), they are
//
//   I_v(x) = e^E  sqrt(1 / (2 pi s))   times the sum of (U_k(p) / p^k) (1 / s)^k
//   K_v(x) = e^-E sqrt(pi / (2 s))     times the sum of (U_k(p) / p^k) (-1 / s)^k
//
// Written in powers of 1 / s, they hold down to v = 0.
#pragma once

#include <numbers>

#include "math/core/log.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/bessel/debye_polynomials.hpp"
#include "math/families/modified_bessel/forms.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::modified_bessel {

// At s = 32 the first term left out is under 2^-34 at single grade and 2^-50 at full
// (`scripts/lengths.py modified_bessel`).
template <Grade G>
inline constexpr std::size_t debye_length = G == Grade::single ? 7 : 13;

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

template <Lanes V>
NDFN_LANE Mask<V> is_within_debye_radius(V v, V x) {
  return mul_add(v, v, x * x) < debye_radius * debye_radius;
}

// s = hypot(v, x).
template <Grade G, Lanes V>
NDFN_LANE Extended<V> radius_of(V v, V x) {
  if constexpr (G == Grade::single) return {sqrt(mul_add(v, v, x * x)), 0.0};
  const Extended<V> v2 = exact_product(v, v);
  const Extended<V> x2 = exact_product(x, x);
  const Extended<V> sum = exact_sum(v2.high, x2.high);
  return root_of(Extended<V>{sum.high, sum.low + (v2.low + x2.low)});
}

// E, less x if scaled. Its two terms are about as large as v where they cancel, which for v < 2^18
// costs 18 bits. So each grade works in more precision than its result has.
template <Grade G, Form F, Lanes V>
NDFN_LANE Extended<V> debye_exponent(V v, V x, Extended<V> s) {
  const Extended<V> sum = ordered_sum(s.high, v);
  const V ratio = sum.high / x;
  if constexpr (G == Grade::single) {
    static_assert(F != Form::scaled, "s - x would cancel");
    return {neg_mul_add(v, log_of_normal<Grade::full>(ratio), s.high), 0.0};
  } else {
    const Extended<V> log = extended_log<G>(ratio);
    const V ratio_error = (residual(ratio, x, sum.high) + (sum.low + s.low)) / sum.high;
    const Extended<V> v_log = product_of<G>(Extended<V>{log.high, log.low + ratio_error}, v);
    // s - x is exact up to s = 2 x. Beyond, it is under 1000 unless the result is out of range.
    const Extended<V> e = exact_sum(F == Form::scaled ? s.high - x : s.high, -v_log.high);
    return {e.high, e.low + (s.low - v_log.low)};
  }
}

template <Kind K, Form F>
struct Debye {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return table_of(debye_coefficients<G>);
  }

  // The bounds on x are loose ones that keep x^2 and (v + s) / x finite.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    const V order = K == Kind::k ? abs(v) : v;
    return (order >= 0.0) & (order < 0x1p18) & (x > 0x1p-900) & (x < 0x1p40) &
           !is_within_debye_radius(v, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE auto evaluate(const double* coefficients, V v, V x) {
    constexpr double sign = K == Kind::i ? 1 : -1;
    const Extended<V> s = radius_of<G>(v, x);
    const V t = sign / s.high;
    const V p_squared = (v * t) * (v * t);
    V sum = 0.0;
    for (std::size_t k = debye_length<G>; k-- > 0;) {
      V term = *coefficients++;  // U_k(p) / p^k
      for (std::size_t j = 0; j < k; ++j) term = mul_add(term, p_squared, *coefficients++);
      sum = mul_add(sum, t, term);
    }
    constexpr double pi = std::numbers::pi;
    const V factor = sum * sqrt(t * (K == Kind::i ? 0.5 / pi : -0.5 * pi));

    const auto [high, low] = debye_exponent<G, F>(abs(v), x, s);
    if constexpr (F == Form::logarithm) {
      constexpr double floor = floor_of(G == Grade::single ? 0x1p-31 : 0x1p-45);
      return Estimate<V>{sign * (high + mul_add(sign, log_of_normal<G>(factor), low)), floor};
    } else {
      return times_exp<G>(factor, Extended<V>{sign * high, sign * low});
    }
  }
};

struct LogIv : Kernel<2, Debye<Kind::i, Form::logarithm>> {};
struct LogKv : Kernel<2, Debye<Kind::k, Form::logarithm>> {};

}  // namespace ndfn::math::modified_bessel
