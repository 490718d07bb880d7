// Struve's functions H and L.
//
//   L; H at small x or x^2 < 150 |v|   the power series (DLMF 11.2.1, 11.2.2)
//   H at larger x                      Y_v(x), and a series in 1 / x^2 (11.6.1)
//   L at v < 0, where that cancels     I_-v(x), and a like series (11.5.7, 11.6.2)
//
// The careful path takes extreme arguments, and some orders under -100.
#pragma once

#include "math/families/bessel/kernel_any_order.hpp"
#include "math/families/struve/kernel_list.hpp"
#include "math/families/summation/kernel_series.hpp"

namespace ndfn::math::struve {

using namespace summation;

// v + a multiple of 1/2.
template <Lanes V>
NDFN_LANE Split<V> order_plus(V v, double shift) {
  return split_of(exact_sum(v, V(shift)));
}

template <Lanes V>
NDFN_LANE Mask<V> is_ordinary_struve(V v, V x) {
  return (abs(v) < 0x1p20) & (abs(x) > 0x1p-400) & (abs(x) < 0x1p200) &
         ((x > 0.0) | is_whole_number(v));
}

// A whole order has the other parity.
template <Lanes V>
NDFN_LANE V with_parity(V value, V v, V x) {
  return select((x < 0.0) & is_whole_number(0.5 * v), -value, value);
}

// At v = -3/2, -5/2, ... the first terms vanish, which leaves the series of a Bessel function of
// order -v. `wants_bessel` asks for that at any order.
template <Summing How, Lanes V>
NDFN_OUTLINED Bounded<V> power_series(const V& v, const V& x, double sign, const Mask<V>& active,
                                      bool wants_bessel = false) {
  const Split<V> lower = order_plus(v, 1.5);
  const Mask<V> is_bessel = wants_bessel ? active : lower.is_pole();
  const Split<V> c = select_split(is_bessel, order_plus(-v, 1), lower);
  const Ratios<V> series{c, c, c, select(is_bessel, V(1.0), V(1.5)),
                         exact_product(x * (0.25 * sign), x)};
  const V z = abs(series.z.high);
  // Before n = -c, the terms may stop only if they could not rise far again.
  const V count = -c.value();
  const V distance = abs(c.fraction.high);
  Mask<V> is_far = count < -infinity;
  if (any(count > 32.0)) {
    is_far = (count > 32.0) &
             (count * plain_log(count * count / (7.4 * z)) + plain_log(distance) > 80.0);
  }
  const Bounded<V> sum = summed<0, 2, How>(
      series, active, 4096, [&](double n) __attribute__((always_inline)) {
        const V ratio = z / (abs(n - count) * (n + 1));
        return select((count < n) | is_far, 1.0 - ratio,
                      neg_mul_add(z, 2 / (n + 1), 1.0) * distance);
      });
  const V alternation = select(is_whole_number(0.5 * lower.whole), V(sign), V(1.0));
  const V first = select(is_bessel, alternation, 2 * std::numbers::inv_sqrtpi);
  const Extended<V> power = select_extended(is_bessel, {-v, 0.0}, exact_sum(v, V(1.0)));
  return (sum * reciprocal_gamma(c) * power_of(Extended<V>{0.5 * x, 0.0}, power)).times(first);
}

// Where H oscillates, its amplitude is at least sqrt(2 / (pi x)).
template <Lanes V>
NDFN_OUTLINED V settled_struve(Bounded<V> h, const V& v, const V& x) {
  h.error = select(abs(v) < 8.0, h.error, h.error * (strict_error / loose_error));
  const V scale = exp_of_any<Grade::full>(-(h.exponent.high + h.exponent.low));
  return settled(h, strict_error,
                 select(x > at_least(abs(v), 1), sqrt(2 * std::numbers::inv_pi / x) * scale, 0.0));
}

template <Summing How>
struct StruveSeries {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    const Mask<V> is_short = How == Summing::plain ? x * x < mul_add(abs(v), 12.0, 36.0)
                                                   : (abs(x) < 38.0) | (x * x < 160.0 * abs(v));
    return is_ordinary_struve(v, x) & is_short;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x) {
    return with_parity(settled_struve(power_series<How>(v, abs(x), -1, covers(v, x)), v, abs(x)), v,
                       x);
  }
};

// H - Y, whose least term is about e^-x times the amplitude of Y. With a `sign` of 1 it is I - L.
template <Lanes V>
NDFN_OUTLINED Bounded<V> beyond_bessel(const V& v, const V& x, double sign, const Mask<V>& active) {
  const Split<V> half = split(V(0.5));
  const Ratios<V> series{half, order_plus(-v, 0.5), half, 1.0, {4 * sign / (x * x), 0.0}};
  const Bounded<V> sum = summed<2, 0, Summing::to_least_term>(
      series, active, 128, [&](double n) __attribute__((always_inline)) {
        return 1.0 - abs(series.z.high) * (n + 0.5) * greater_of(abs(v - (n + 0.5)), V(n));
      });
  return (sum * reciprocal_gamma(order_plus(v, 0.5)) *
          power_of(Extended<V>{0.5 * x, 0.0}, exact_sum(v, V(-1.0))))
      .times(std::numbers::inv_sqrtpi);
}

// Y has no share where v is past its turning point, or near that.
template <Lanes V>
NDFN_LANE Mask<V> is_without_bessel(V v, V x) {
  return (v > 130.0) | ((v > 30.0) & (!bessel::is_clear_of(v, x)) & (x * x > 150.0 * v));
}

struct StruveOfHighOrder {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return is_ordinary_struve(v, x) & is_without_bessel(v, abs(x)) & (x * x > 150.0 * v);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x) {
    return with_parity(settled(beyond_bessel(v, abs(x), -1, covers(v, x)), loose_error), v, x);
  }
};

template <class Method>
struct StruveFromBessel : bessel::ByMethod<bessel::YvForm, Method> {
  using OfY = bessel::ByMethod<bessel::YvForm, Method>;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return is_ordinary_struve(v, x) & (abs(x) >= 38.0) &
           ((v < 0.0) | bessel::is_clear_of(v, abs(x))) & OfY::covers(v, abs(x));
  }

  // An infinite Y is far larger than the rest, if that series has converged.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V v, V x) {
    const V y = OfY::template evaluate<G>(table, v, abs(x)).value;
    const Bounded<V> rest = beyond_bessel(v, abs(x), -1, covers(v, x));
    const V size = greater_of(abs(y), select(abs(x) > abs(v), 1.0 / sqrt(abs(x)), 0.0));
    const V shrink = select(size > 0x1p500, V(0x1p-600), V(1.0));
    const Bounded<V> of_y{y * shrink,
                          hypergeometric::log_of_two_to(select(size > 0x1p500, V(600.0), V(0.0))),
                          100.0 * (size * shrink)};
    const V value = settled_struve(added(of_y, rest), v, abs(x));
    return with_parity(
        select((abs(y) == infinity) & (rest.error < abs(rest.factor) * 0x1p20), y, value), v, x);
  }
};

template <Summing How>
struct ModstruveSeries {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return is_ordinary_struve(v, x) & (abs(x) <= abs(v) + 800.0) &
           (x * x < 8192.0 * (abs(v) + 4000.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x) {
    // On the working range the terms are positive and few, so the estimate is far under either
    // bound.
    return with_parity(settled(power_series<How>(v, abs(x), 1, covers(v, x)), loose_error), v, x);
  }
};

// The terms in 1 / x^2 have one sign, so the error may be several times the least of them. That is
// at most about 2^-50 of their sum here, which the margin of loose_error allows for.
struct ModstruveFromBessel {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return ModstruveSeries<Summing::plain>::covers(v, x) & (v < -100.0) &
           (x * x > 140.0 * (30.0 - v));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x) {
    const Mask<V> active = covers(v, x);
    const Bounded<V> sum = added(power_series<Summing::plain>(v, abs(x), 1, active, true),
                                 beyond_bessel(v, abs(x), 1, active).times(V(-1.0)));
    return with_parity(settled(sum, loose_error), v, x);
  }
};

template <Lanes V>
NDFN_LANE Edges<V> struve_edges(V v, V x, Mask<V> is_far, V far_value) {
  const V lower = v + 1.5;
  const V pole = select(is_count(-lower), V(0.0), split(lower).gamma_sign() * infinity);
  const V at_origin =
      select(v > -1.0, V(0.0), select(v == -1.0, V(2 * std::numbers::inv_pi), pole));
  return Edges<V>()
      .at(x == 0.0, with_parity(at_origin, v, copysign(V(1.0), x)))
      .at(is_far, with_parity(far_value, v, x))
      .at(v == infinity, 0.0)
      .undefined(((x < 0.0) & !is_whole_number(v)) | (v == -infinity) |
                 ((v == infinity) & (x == infinity)));
}

struct Struve
    : Kernel<2, StruveSeries<Summing::plain>, StruveSeries<Summing::wide>, StruveOfHighOrder,
             StruveFromBessel<bessel::OscillatingMethod>,
             StruveFromBessel<bessel::ExponentialMethod>, StruveFromBessel<bessel::TurningMethod>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V v, V x) {
    return struve_edges(
        v, x, abs(x) == infinity,
        select(v < 1.0, V(0.0), select(v == 1.0, V(2 * std::numbers::inv_pi), V(infinity))));
  }
};

// L is about I there, which is over e^790.
struct Modstruve : Kernel<2, ModstruveSeries<Summing::plain>, ModstruveFromBessel,
                          ModstruveSeries<Summing::wide>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V v, V x) {
    return struve_edges(v, x, abs(x) > abs(v) + 800.0, V(infinity));
  }
};

}  // namespace ndfn::math::struve
