// Results that surely overflow or underflow, even after a derivative's factor a / b.
#pragma once

#include "math/families/hypergeometric/kernel_point.hpp"

namespace ndfn::math::hypergeometric {

// For a large |b|, 0F1 starts out as e^(x / b). At b > 0 it never returns into range. At b < 0 that
// holds up to z = 2 sqrt|x| = |b| / 2 for x > 0, and up to 0.9 |b| for x < 0.
struct SaturatedLimit {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const V b = at.b.value();
    const V reach = select(at.x > 0.0, V(1.0 / 16), V(0.2)) * b * b;
    return (abs(b) > 2501.0) & (abs(at.x) > 1000.0 * abs(b)) & ((b > 0.0) | (abs(at.x) < reach));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> /*active*/) {
    return {select(at.x * at.b.value() > 0.0, V(infinity), V(0.0)), {0.0, 0.0}};
  }
};

// log Gamma(y) - log sqrt(2 pi) for y >= 1, within 0.1.
template <Lanes V>
NDFN_LANE V rough_log_gamma(V y) {
  return mul_sub(y - 0.5, plain_log(y), y);
}

// log|Gamma(y)| within 3, from Gamma(|y| + 1) and the distance to a pole.
template <Lanes V>
NDFN_LANE V rough_log_gamma(const Split<V>& y) {
  const Mask<V> is_positive = y.value() > 0.0;
  const V shifted = rough_log_gamma(abs(y.value()) + 1.0);
  return select(is_positive, shifted, -shifted) -
         plain_log(select(is_positive, y.value(), abs(y.fraction.high)));
}

// Kummer's transformation makes x positive. Then M is the sum of two parts.
//
// One is the sum of the terms beyond k = -a and k = -b, which have the sign of Gamma(b) / Gamma(a).
// It is within a factor of e^40 of its largest term, at the root k of (a + k) x = (b + k) k.
//
// The other is at most e^130 for a > 0, which allows for a first term with a tiny b. For a < 0 it
// is at most e^130 (1 + x - a + |b|)^(1 - a), and if b > 0 also at most e^(130 + x / 2), as
// Laguerre's polynomials are (DLMF 18.14.8).
template <Lanes V>
NDFN_OUTLINED V saturated_kummer(const Point<V>& at) {
  const Point<V> form = at.with_positive_x();
  const V scale = at_most(at.x, 0.0);
  const V a = form.a.value();
  const V b = form.b.value();
  const V x = form.x;
  const V root = sqrt(mul_add(x - b, x - b, 4.0 * a * x));
  const V k = select(x > b, 0.5 * (x - b + root), 2.0 * a * x / (b - x + root));
  const Mask<V> has_peak = (k >= 1.0) & (a + k >= 1.0) & (b + k >= 1.0) & !form.a.is_pole();
  const V rising = (rough_log_gamma(a + k) - rough_log_gamma(form.a)) -
                   (rough_log_gamma(b + k) - rough_log_gamma(form.b));
  const V peak =
      select(has_peak, mul_add(k, plain_log(x), rising) - rough_log_gamma(k + 1.0), V(-infinity));

  const V polynomial = (1.0 - a) * plain_log(1.0 + x + abs(a) + abs(b));
  const V other =
      select(a > 0.0, V(0.0), select(b > 0.0, lesser_of(polynomial, 0.5 * x), polynomial)) + 130.0;
  const V sign = form.a.gamma_sign() * form.b.gamma_sign();
  // The factor a / b is within e^100 of 1.
  const Mask<V> overflows = (peak + scale > 850.0) & (peak > other + 40.0);
  const Mask<V> underflows = (peak + scale < -890.0) & (other + scale < -850.0);
  const Mask<V> is_sure = (abs(a) > 0x1p-100) | (a == 0.0);
  return select(is_sure & (overflows | underflows), sign * select(overflows, V(infinity), V(0.0)),
                V(not_a_number));
}

struct SaturatedKummer {
  static constexpr bool is_full_only = true;

  // Elsewhere the logarithm, about |x| + 2 sqrt|a x| at most, is too small. And at x < 0, beyond
  // a negative b, M is like |x|^-a, which for |a| < 25 is mostly in range.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const V a = abs(at.a.value());
    const Mask<V> is_power = (a < 25.0) & (at.x < at_most(2.0 * at.b.value(), 0.0));
    return ((abs(at.x) > 700.0) | (a * abs(at.x) > 5e4)) & !is_power;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> /*active*/) {
    return {saturated_kummer(at), {0.0, 0.0}};
  }
};

}  // namespace ndfn::math::hypergeometric
