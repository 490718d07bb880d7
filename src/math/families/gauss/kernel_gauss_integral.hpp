// F(a, b; c; x) for c > b > 0, as the mean of (1 - x t)^-a over a beta distribution (DLMF 15.6.1).
// It is integrated in the odds of t, or in their inverse so that the lesser shape is at 0.
#pragma once

#include "math/families/gauss/kernel_gauss_connection.hpp"
#include "math/families/summation/kernel_peak.hpp"

namespace ndfn::math::gauss {

struct ByEulerIntegral {
  // The greater shape is then at least 1, so that its tail is short.
  template <Lanes V>
  static NDFN_LANE Mask<V> may_weigh(const Split<V>& b, const Split<V>& c) {
    return (b.value() > 0.0) & (c.value() - b.value() > 0x1p-10) & (c.value() >= 2.0);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const GaussPoint<V>& at) {
    return (at.x < 1.0) & (may_weigh(at.a, at.c) | may_weigh(at.b, at.c));
  }

  template <Lanes V>
  static NDFN_OUTLINED Bounded<V> solve(const GaussPoint<V>& at, const Mask<V>& active) {
    const Mask<V> takes_b =
        may_weigh(at.b, at.c) & ((at.b.value() <= at.a.value()) | !may_weigh(at.a, at.c));
    const Split<V> power = select_split(takes_b, at.a, at.b);
    const Split<V> shape = select_split(takes_b, at.b, at.a);
    const Mask<V> turns = shape.value() > 0.5 * at.c.value();
    const Split<V> near = select_split(turns, difference(at.c, shape), shape);
    const Split<V> far = difference(at.c, near);
    const V a = power.value();
    const V b = near.value();
    const V c = at.c.value();

    // At the odds z, 1 - x t is (1 + k z) / (1 + z) times its value at z = 0.
    const Extended<V> rest = exact_sum(V(1.0), -at.x);
    const V k = select(turns, 1.0 / rest.high, rest.high);
    const V k_less_one = select(turns, at.x * k, -at.x);
    const V linear = (b + 1.0) * k - far.value() - a * k_less_one;
    const V root = sqrt(mul_add(linear, linear, 4.0 * far.value() * k * (b + 1.0)));
    const V z = select(linear < 0.0, 2.0 * (b + 1.0) / (root - linear),
                       (root + linear) / (2.0 * far.value() * k));
    const V p0 = 1.0 / (1.0 + z);
    const V p1 = z * p0;
    const V q0 = 1.0 / mul_add(k, z, 1.0);
    const V q1 = k * z * q0;
    const V gap = k_less_one * p1 * q0;  // q1 - p1
    const V curvature = mul_add(c * p0, p1, a * gap * (q0 - p1));
    const V spread = k_less_one * z;
    const Peak<V> peak{b, step_for(select(abs(a) > 8.0, V(56.0), V(34.0)), curvature + 1.0),
                       -mul_add(c, z, a * spread),
                       0.5 * mul_add(c * z, z, a * spread * mul_add(k, z, z)),
                       mul_add(c + 1.0, z, mul_add(k, z, abs(a * spread)))};
    V sum = 0.0;
    const LastNodes<V> last = visit_nodes(
        peak, active,
        [&](const Node<V>& node) __attribute__((always_inline)) {
          const V below = mul_add(p1, node.r, p0);
          const V inverse = 1.0 / below;
          return b * node.u - c * log_of_either(below, p1 * node.excess) -
                 a * log_of_either(mul_add(q1, node.r, q0) * inverse, gap * node.excess * inverse);
        },
        [&](const Node<V>& /*node*/, V value)
            __attribute__((always_inline)) { sum = sum + value; });
    const V total = mul_add(b, sum + last.sum(0), last.leading()) * peak.step;

    const Extended<V> whole = exact_sum(V(1.0), z);
    const Extended<V> t = quotient_of<Grade::full>(Extended<V>{z, 0.0}, whole);
    // 1 - x t, from positive terms unless it is near 1.
    const Extended<V> moved = quotient_of<Grade::full>(
        product_of<Grade::full>(Extended<V>{at.x, 0.0}, select(turns, V(1.0), z)), whole);
    const Extended<V> blend = quotient_of<Grade::full>(
        select_extended(turns, sum_of(rest, {z, 0.0}),
                        sum_of(product_of<Grade::full>(rest, z), {1.0, 0.0})),
        whole);
    const Extended<V> base =
        normalized(select_extended(moved.high < 0.5, sum_of(negated(moved), {1.0, 0.0}), blend));
    const Bounded<V> top = power_of(t, near.plus(0)) * power_of(whole, negated(far.plus(0))) *
                           power_of(base, negated(power.plus(0)));
    const V error = 20.0 + 4.0 * (b + abs(a * gap)) / sqrt(at_least(curvature, 1));
    return (top * gamma_quotient(at.c, far) * reciprocal_gamma(shifted(near, 1))).times(total) *
           Bounded<V>{1.0, {0.0, 0.0}, error};
  }
};

}  // namespace ndfn::math::gauss
