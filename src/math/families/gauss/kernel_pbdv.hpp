// The parabolic cylinder function D_v(x).
//
//   large |x|                the series in 1 / x^2 (DLMF 12.9.1, 12.9.3)
//   x < 0, or small x        its even and odd parts, which are Kummer's series (12.7.12-13)
//   x > 0                    Miller's recurrence, up from a far lower order (12.8.1)
//   v < -1/2                 the integral 12.5.1
//   large v, and small |x|   the recurrence up from the fraction of v
//
// The careful path takes extreme arguments, and some large v at x < 0.
#pragma once

#include "math/families/gauss/kernel_list.hpp"
#include "math/families/summation/kernel_peak.hpp"
#include "math/families/summation/kernel_recurrence.hpp"
#include "math/families/summation/kernel_series.hpp"

namespace ndfn::math::gauss {

using namespace summation;

// (whole + sign v) / 2.
template <Lanes V>
NDFN_LANE Split<V> half_of(double whole, V signed_v) {
  const Extended<V> sum = exact_sum(V(whole), signed_v);
  return split_of(Extended<V>{0.5 * sum.high, 0.5 * sum.low});
}

// e^(share x^2).
template <Lanes V>
NDFN_LANE Bounded<V> gaussian(V x, double share) {
  return {1.0, exact_product(x * share, x), 0.0};
}

// 2^(v / 2) sqrt(pi).
template <Lanes V>
NDFN_LANE Bounded<V> scale_at_origin(V v) {
  return exp_of(normalized(hypergeometric::log_of_two_to(0.5 * v)))
      .times(1 / std::numbers::inv_sqrtpi);
}

struct PbdvFar {
  template <Lanes V>
  static NDFN_LANE Ratios<V> series_at(V v, V x, double sign) {
    return {half_of(0, -v), half_of(1, -v), split(v), 1.0, {2 * sign / (x * x), 0.0}};
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (abs(x) > 10.0) &
           (asymptotic_ratio(series_at(select(x < 0.0, abs(v) + 1.0, v), x, -1), 32) < 0.5);
  }

  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(V v, V x, Mask<V> active) {
    const Extended<V> size{abs(x), 0.0};
    const Bounded<V> falling = asymptotic_sum<Summing::plain>(series_at(v, x, -1), active) *
                               power_of(size, {v, 0.0}) * gaussian(x, -0.25);
    if (!any(active & (x < 0.0))) return falling;
    const Split<V> next = split(v, 1);
    const Ratios<V> series{half_of(1, v), half_of(2, v), next, 1.0, {2.0 / (x * x), 0.0}};
    const Bounded<V> rising = asymptotic_sum<Summing::plain>(series, active & (x < 0.0)) *
                              power_of(size, negated(next.plus(0))) * gaussian(x, 0.25) *
                              reciprocal_gamma(split(-v));
    return select_bounded(x < 0.0,
                          added(falling.times(cospi_of<Grade::full>(v)),
                                rising.times(std::numbers::sqrt2 / std::numbers::inv_sqrtpi)),
                          falling);
  }
};

template <Summing How, Lanes V>
NDFN_OUTLINED Bounded<V> kummer_sum(const Split<V>& a, double b, const V& x,
                                    const Mask<V>& active) {
  const Ratios<V> series{a, a, split(V(b)), 1.0, exact_product(0.5 * x, x)};
  const V size = abs(a.value());
  return summed<1, 2, How>(
      series, active, 2048, [&](double n) __attribute__((always_inline)) {
        return neg_mul_add(series.z.high * (1 / (n + b)), at_least((size + n) * (1 / (n + 1)), 1),
                           1.0);
      });
}

// Each series cancels by about e^(|x| sqrt(v)), and for x > 0 the two do by e^(x^2 / 2) more.
template <Summing How>
struct PbdvNear {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    const V root = sqrt(abs(v));
    const V within = select(v > 0.0, abs(x) * root - 0.25 * x * x, 0.0);
    const V between = select(x > 0.0, x * mul_add(x, 0.5, select(v < 0.0, 2.0 * root, 0.0)), 0.0);
    return (x > -50.0) & (abs(x) * root < 700.0) & (between < 2.5) &
           (within < (How == Summing::wide ? 36 : 5));
  }

  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(V v, V x, Mask<V> active) {
    const Split<V> even = half_of(0, -v);
    const Split<V> odd = half_of(1, -v);
    return added(kummer_sum<How>(even, 0.5, x, active) * reciprocal_gamma(odd),
                 (kummer_sum<How>(odd, 1.5, x, active) * reciprocal_gamma(even))
                     .times(-std::numbers::sqrt2 * x)) *
           scale_at_origin(v) * gaussian(x, -0.25);
  }
};

// From D and the D of one order lower, at the order `from`, so many steps up.
template <Lanes V>
NDFN_OUTLINED Bounded<V> raised_order(Recurring<V> d, const V& from, const V& steps, const V& x) {
  for (int k = 0; any(steps > static_cast<double>(k)); ++k) {
    d.step(steps > static_cast<double>(k), {x, -(from + static_cast<double>(k))}, {1.0, 0.0},
           abs(x));
  }
  return d.first(select(steps > 0.0, sqrt(abs(from + steps)), 0.0));
}

inline constexpr double highest_recurred_order = 6000;

// With a = -v, the sum of (a)_k x^k D_(v - k)(x) / k! is e^(-x^2 / 4) D_v(0), which sets the scale.
struct PbdvMiller {
  template <Lanes V>
  static NDFN_LANE V steps_for(V v, V x) {
    const V a = at_least(-v, 0.5);
    const V root = sqrt(a) + 19.5 / x;
    return floor(mul_sub(root, root, a) + mul_add(x, mul_add(sqrt(a), 2.0, 7.0), 12.0));
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (x > 0.0) & (v < highest_recurred_order) & (v > -64.0) & (x < 12.0) &
           (steps_for(v, x) < 1500.0);
  }

  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(V v, V x, Mask<V> active) {
    constexpr int stride = 8;
    const V steps = select(active, at_least(rint(v), 0), 0.0);
    const V a = steps - v;
    const V depth = select(active, steps_for(v, x), 0.0);
    Pair<V> d{1.0, 0.0};
    V sum = 0.0;
    for (int top = (static_cast<int>(largest(depth)) / stride + 1) * stride; top > 0;
         top -= stride) {
      const Mask<V> waits = depth < static_cast<double>(top);
      const V scale = reduce_log(d.first).scale;
      d = {select(waits, 1.0, d.first * scale), select(waits, 0.0, d.second * scale)};
      sum = select(waits, 1.0, sum * scale);
      for (int k = top; k > top - stride; --k) {
        const double n = k;
        d = {mul_add(a + n, d.second, x * d.first), d.first};
        sum = mul_add((a + (n - 1)) * (x * (1 / n)), sum, d.first);
      }
    }
    const V error = 12.0 + 2.0 * sqrt(depth);
    return raised_order<V>({d, {error * d.first, -error * d.second}}, -a, steps, x)
               .times(1.0 / sum) *
           reciprocal_gamma(half_of(1, a)) * scale_at_origin(-a) * gaussian(x, -0.25);
  }
};

struct PbdvIntegral {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (v < highest_recurred_order) & ((v < 0.5) | (x > -3.0));
  }

  // The integrand is t^a e^(-x t - t^2 / 2), and t is the peak for a + 1.
  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(V v, V x, Mask<V> active) {
    const V steps = select(active, at_least(rint(v), 0), 0.0);
    const V a = steps - v;
    const V root = sqrt(mul_add(x, x, 4.0 * (a + 1.0)));
    const V t = select(x > 0.0, 2.0 * (a + 1.0) / (root + x), 0.5 * (root - x));
    const V slope = t * (x + t);
    const Peak<V> peak{a, step_for(V(56.0), t * root), -x * t, -0.5 * t * t, (abs(x) + 1.0) * t};
    Pair<V> sums{0.0, 0.0};
    const LastNodes<V> last = visit_nodes(
        peak, active,
        [&](const Node<V>& node) __attribute__((always_inline)) {
          return mul_sub(a, node.u, node.excess * neg_mul_add(peak.second, node.excess, slope));
        },
        [&](const Node<V>& node, V value) __attribute__((always_inline)) {
          sums = {sums.first + value, mul_add(value, node.r, sums.second)};
        });
    const V body = a * (sums.first + last.sum(0));
    const V lower = t * (sums.second + last.sum(1));
    const V error = 12.0 + 2.0 * sqrt(abs(a));
    const Recurring<V> start{
        {body + last.leading(), lower},
        {mul_add(error, abs(body), mul_add(2.0 * t, t, error) * abs(last.leading())),
         -error * lower}};
    const Bounded<V> top{peak.step, sum_of(exact_product(-x, t), exact_product(-0.5 * t, t)),
                         peak.step};
    return raised_order(start, -a, steps, x) * top * power_of(Extended<V>{t, 0.0}, {a, 0.0}) *
           reciprocal_gamma(split(a, 1)) * gaussian(x, -0.25);
  }
};

template <class Method>
struct PbdvRegion {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_OUTLINED Mask<V> covers(const V& v, const V& x) {
    return (is_ordinary_size(v) | (v == 0.0)) & (abs(x) < 0x1p40) &
           ((abs(x) > 0x1p-200) | (x == 0.0)) & Method::covers(v, x);
  }

  // Between the turning points, the amplitude is sqrt(Gamma(v + 1) / sqrt(v + 1)) / 2.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x) {
    Bounded<V> f = Method::solve(v, x, covers(v, x));
    f.error = select(abs(v) < 8.0, f.error, f.error * (strict_error / loose_error));
    const Mask<V> oscillates = (v > 0.0) & (x * x < mul_add(v, 4.0, 2.0));
    V amplitude = 0.0;
    if (any(oscillates)) {
      // Stirling's formula is slightly under it.
      const V log_size = mul_sub(0.5 * v, plain_log(v + 1.0), 0.5 * (v + 1.0)) - 0.234;
      amplitude = select(
          oscillates, exp_of_any<Grade::full>(log_size - (f.exponent.high + f.exponent.low)), 0.0);
    }
    return settled(f, strict_error, amplitude);
  }
};

struct Pbdv
    : Kernel<2, PbdvRegion<PbdvFar>, PbdvRegion<PbdvNear<Summing::plain>>, PbdvRegion<PbdvMiller>,
             PbdvRegion<PbdvIntegral>, PbdvRegion<PbdvNear<Summing::wide>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V v, V x) {
    const V far_left =
        select(is_count(v), V(0.0), select(v < 0.0, V(1.0), split(-v).gamma_sign()) * infinity);
    return Edges<V>()
        .at(x == -infinity, far_left)
        .at((x == infinity) | (v == -infinity), 0.0)
        .undefined((v == infinity) | ((v == -infinity) & (x == -infinity)));
  }
};

}  // namespace ndfn::math::gauss
