// Tricomi's function, and its derivatives in x, which raise each parameter by 1 (DLMF 13.3.22).
//
//   large x, or a polynomial   the series in 1 / x (13.7.3)
//   small x, or a < 0 < x < b  two of Kummer's series (13.2.42)
//   a > 1/2                    the integral 13.4.4
//   -1000 < a <= 1/2           that integral at an a from -0.2 to 0.8, and a recurrence downwards
//
// The last two first bring b to 1 or more, by Kummer's transformation (13.2.40), unless it is so
// far below 0 that the integrand falls quickly. The careful path takes extreme arguments, a lower
// a, and points beside a zero.
#pragma once

#include "math/families/gauss/kernel_list.hpp"
#include "math/families/summation/kernel_peak.hpp"
#include "math/families/summation/kernel_recurrence.hpp"
#include "math/families/summation/kernel_series.hpp"

namespace ndfn::math::gauss {

using namespace summation;

template <Lanes V>
struct TricomiPoint {
  Split<V> a;
  Split<V> b;
  Split<V> other;  // a - b + 1
  V x;
};

template <Summing How>
struct ByInversePowers {
  template <Lanes V>
  static NDFN_LANE Ratios<V> series_at(const TricomiPoint<V>& at) {
    return {at.a, at.other, at.b, 1.0,
            quotient_of<Grade::full>(Extended<V>{-1.0, 0.0}, Extended<V>{at.x, 0.0})};
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const TricomiPoint<V>& at) {
    return (at.x > 0.0) & suits_asymptotic(series_at(at));
  }

  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(const TricomiPoint<V>& at, Mask<V> active) {
    return asymptotic_sum<How>(series_at(at), active) *
           power_of(Extended<V>{at.x, 0.0}, negated(at.a.plus(0)));
  }
};

struct AtOrigin {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const TricomiPoint<V>& at) {
    return (at.x == 0.0) & (at.b.value() < 1.0);
  }

  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(const TricomiPoint<V>& at, Mask<V> /*active*/) {
    return inverse_of(reciprocal_gamma(shifted(minus(at.b), 1))) * reciprocal_gamma(at.other);
  }
};

// The two cancel where b is near a whole number, and the lane is then declined. `Kummer` sums each.
template <class Kummer>
struct ByKummerSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const TricomiPoint<V>& at) {
    return (at.x > 0.0) & (abs(at.b.fraction.high) > 0x1p-40) & Kummer::covers(at);
  }

  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(const TricomiPoint<V>& at, Mask<V> active) {
    const Split<V> rest = shifted(minus(at.b), 1);
    const Bounded<V> first = Kummer::sum(at.a, at.b, at.x, active) * reciprocal_gamma(at.other) *
                             inverse_of(reciprocal_gamma(rest));
    const Bounded<V> second = Kummer::sum(at.other, shifted(rest, 1), at.x, active) *
                              reciprocal_gamma(at.a) * inverse_of(reciprocal_gamma(minus(rest))) *
                              power_of(Extended<V>{at.x, 0.0}, rest.plus(0));
    Bounded<V> sum = added(first, second);
    // The working range has the stricter bound.
    sum.error = select((at.x > 0.04) & (at.a.value() > 0.0), sum.error * 20.0, sum.error);
    return sum;
  }
};

struct ShortKummer {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const TricomiPoint<V>& at) {
    const V size = at_least(greater_of(abs(at.a.whole), abs(at.other.whole)), 1);
    return (at.x * size < 1.0) & (abs(at.b.whole) < 32.0);
  }

  template <Lanes V>
  static NDFN_OUTLINED Bounded<V> sum(const Split<V>& a, const Split<V>& b, const V& x,
                                      const Mask<V>& active) {
    const V to_pole = abs(b.fraction.high);
    return summed<1, 2, Summing::plain>(
        Ratios<V>{a, a, b, 1.0, {x, 0.0}}, active,
        64, [&](double n) __attribute__((always_inline)) {
          return select(b.whole + n > 0.0, V(0.25), 0.25 * to_pole);
        });
  }
};

// Where b is over x, U falls as a does, and the recurrence loses it.
struct LongKummer {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const TricomiPoint<V>& at) {
    return (at.a.value() < 0.0) & (at.a.whole > -64.0) & (at.x < at.b.value()) &
           (at.b.whole < 256.0);
  }

  // Within those limits, the terms beside the pole in b rise by less than 2^600.
  template <Lanes V>
  static NDFN_OUTLINED Bounded<V> sum(const Split<V>& a, const Split<V>& b, const V& x,
                                      const Mask<V>& active) {
    return summed<1, 2, Summing::plain>(
        Ratios<V>{a, a, b, 1.0, {x, 0.0}}, active,
        768, [&](double n) __attribute__((always_inline)) {
          const V ratio = x * (1 / (n + 1));
          const V below = factor_at(b, n);
          return select(below > 0.0, 1.0 - ratio * at_least(abs(factor_at(a, n)) / below, 1),
                        (1.0 - ratio) * 0x1p-600);
        });
  }
};

struct ByTricomiIntegral {
  static constexpr double lowest = -1000;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const TricomiPoint<V>& at) {
    return (at.x > 0.0) & (greater_of(at.a.whole, at.other.whole) > lowest);
  }

  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(const TricomiPoint<V>& at, Mask<V> active) {
    const Mask<V> turns = (at.b.value() < 1.0) & ((at.b.whole > -200.0) | (at.a.whole < -4.0));
    const Split<V> wanted = select_split(turns, at.other, at.a);
    const Split<V> b = select_split(turns, shifted(minus(at.b), 2), at.b);
    // Well under 0, the integral's nodes would cancel against its leading part.
    const V least_whole = select(wanted.fraction.high < -0.2, V(1.0), V(0.0));
    const V steps = select(active, at_least(least_whole - wanted.whole, 0), 0.0);
    const Split<V> start{wanted.whole + steps, wanted.fraction};
    const Split<V> outer = shifted(difference(b, start), -1);
    const V a = start.value();
    const V p = outer.value();
    const V x = at.x;

    // The integrand is t^a (1 + t)^p e^(-x t), and t is the peak for a + 1.
    const V linear = b.value() - x;
    const V root = sqrt(mul_add(linear, linear, 4.0 * x * (a + 1.0)));
    const V t =
        select(linear < 0.0, 2.0 * (a + 1.0) / (root - linear), (root + linear) / (2.0 * x));
    const V p0 = 1.0 / (1.0 + t);
    const V p1 = t * p0;
    const V xt = x * t;
    const V curvature = neg_mul_add(p * p0, p1, xt);
    const Peak<V> peak{a, step_for(select(p > 4.0, V(56.0), V(26.0)), curvature), (p - x) * t,
                       -0.5 * p * t * t, (abs(p - x) + sqrt(abs(p)) + 1.0) * t};
    Pair<V> sums{0.0, 0.0};
    const LastNodes<V> last = visit_nodes(
        peak, active,
        [&](const Node<V>& node) __attribute__((always_inline)) {
          return mul_add(p, log_of_either(mul_add(p1, node.r, p0), p1 * node.excess),
                         mul_sub(a, node.u, xt * node.excess));
        },
        [&](const Node<V>& node, V value) __attribute__((always_inline)) {
          sums = {sums.first + value, mul_add(value, node.r, sums.second)};
        });
    // U and -U', times Gamma(a + 1).
    const V body = a * (sums.first + last.sum(0));
    const V slope = a * t * (sums.second + last.sum(1));
    const V error = 12.0 + 2.0 * (abs(a) + xt) / sqrt(at_least(curvature, 1));
    const V depth = 2.0 * mul_add(abs(p), plain_log(1.0 + t), xt);
    Recurring<V> u{
        {body + last.leading(), slope},
        {mul_add(error, abs(body), (error + depth) * abs(last.leading())), -error * abs(slope)}};
    // DLMF 13.3.24 and 13.3.26.
    for (int k = 0; any(steps > static_cast<double>(k)); ++k) {
      const V a_less_b = -factor_at(outer, k + 1);
      const V lower = factor_at(start, -k - 1);
      u.step(steps > static_cast<double>(k), {a_less_b + x, x}, {lower, lower}, abs(a_less_b) + x);
    }
    const Bounded<V> top = power_of(Extended<V>{t, 0.0}, start.plus(0)) *
                           power_of(exact_sum(V(1.0), t), outer.plus(0)) *
                           Bounded<V>{peak.step, exact_product(-x, t), peak.step} *
                           reciprocal_gamma(shifted(start, 1));
    const V ratio = select(
        steps > 0.0, x / sqrt(mul_add(x, steps, greater_of(x * x, b.value() * b.value()))), 0.0);
    const Bounded<V> found = top * u.first(ratio);
    if (!any(turns)) return found;
    return select_bounded(turns, found * power_of(Extended<V>{x, 0.0}, negated(at.b.plus(-1))),
                          found);
  }
};

template <Lanes V>
NDFN_LANE TricomiPoint<V> tricomi_point(V a, V b, V x, double order) {
  return {split(a, order), split(b, order), shifted(hypergeometric::split_difference(a, b), 1), x};
}

template <class Method, Lanes V>
NDFN_OUTLINED Mask<V> tricomi_covers(const V& a, const V& b, const V& x, int order) {
  return is_ordinary_size(a) & (abs(b) < 0x1p40) & ((x == 0.0) | ((x > 0x1p-100) & (x < 0x1p100))) &
         Method::covers(tricomi_point(a, b, x, order));
}

template <class Method, Lanes V>
NDFN_OUTLINED V tricomi_by(const V& a, const V& b, const V& x, int order) {
  Bounded<V> f =
      Method::solve(tricomi_point(a, b, x, order), tricomi_covers<Method>(a, b, x, order));
  for (int k = 0; k < order; ++k) f = f.times(-(a + static_cast<double>(k)));
  // The estimate is far under either bound on the working range.
  return settled(f, loose_error);
}

template <class Method, int Order>
struct TricomiRegion {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V x) {
    const Mask<V> covered = tricomi_covers<Method>(a, b, x, Order);
    return Order < 2 ? covered : covered & !(a == -1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V a, V b, V x) {
    return tricomi_by<Method>(a, b, x, Order);
  }
};

template <int Order>
struct Hyperu
    : Kernel<3, TricomiRegion<ByInversePowers<Summing::plain>, Order>,
             TricomiRegion<ByKummerSeries<ShortKummer>, Order>,
             TricomiRegion<ByTricomiIntegral, Order>,
             TricomiRegion<ByKummerSeries<LongKummer>, Order>,
             TricomiRegion<ByInversePowers<Summing::wide>, Order>, TricomiRegion<AtOrigin, Order>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V x) {
    // The sign of the factor (-1)^Order (a)_Order, and of the function at a > 0.
    const double sign = Order == 1 ? -1 : 1;
    const V power = -a - static_cast<double>(Order);
    const V at_far_x =
        select(power < 0.0, V(0.0), select(power > 0.0, V(infinity), V(Order == 2 ? 2 : 1)));
    const V at_vast_b = select(b > 0.0, V(sign * infinity), V(0.0));
    const V vast_count =
        select(abs(a) == infinity, V(1.0), V(0.0)) + select(abs(b) == infinity, V(1.0), V(0.0));
    Edges<V> edges = Edges<V>()
                         .at((x == 0.0) & (a > 0.0) & (b >= 1.0 - Order), sign * infinity)
                         .at(x == infinity, at_far_x)
                         .at(abs(b) == infinity, at_vast_b)
                         .at(a == infinity, 0.0)
                         .undefined((vast_count > 0.0) & ((a < 0.0) | (vast_count > 1.0) |
                                                          (x == 0.0) | (x == infinity)));
    // A polynomial leads with (-b)^-a.
    if constexpr (Order == 0) {
      edges = edges.at(is_count(-a) & (a > -infinity) & (abs(b) == infinity) & (x < infinity),
                       select(is_whole_number(0.5 * a), V(infinity), -b));
    }
    if constexpr (Order == 2) edges = edges.at((a == -1.0) & (abs(b) < infinity), 0.0);
    return edges.at(a == 0.0, Order == 0 ? 1.0 : 0.0).undefined(x < 0.0);
  }
};

}  // namespace ndfn::math::gauss
