// The power series of F(a, b; c; x) (DLMF 15.2.1), and its transformations that keep c (15.8.1):
//
//   x > 0   F(a, b; c; x)                      (1 - x)^(c - a - b) F(c - a, c - b; c; x)
//   x < 0   (1 - x)^-a F(a, c - b; c; w)       (1 - x)^-b F(c - a, b; c; w)       w = x / (x - 1)
//
// The plainer of each pair is the one whose terms should be the fewer, and cancel the less.
#pragma once

#include "math/families/summation/kernel_series.hpp"

namespace ndfn::math::gauss {

using namespace summation;

template <Lanes V>
struct GaussPoint {
  Split<V> a;
  Split<V> b;
  Split<V> c;
  V x;
};

enum class Form { direct, plainer, other };

// (1 - x)^power times the series.
template <Lanes V>
struct Transformed {
  Ratios<V> series;
  Extended<V> power;
};

template <Lanes V>
NDFN_LANE V hardness_of(const Split<V>& a, const Split<V>& b) {
  const V product = a.value() * b.value();
  const V size = select(product < 0.0, -8.0 * product, product);
  return select(a.is_pole() | b.is_pole(), size * 0x1p-10, size);
}

template <Lanes V>
NDFN_OUTLINED Transformed<V> transformed(const GaussPoint<V>& at, Form form) {
  if (form == Form::direct) return {{at.a, at.b, at.c, 1.0, {at.x, 0.0}}, {0.0, 0.0}};
  const Mask<V> is_left = at.x < 0.0;
  const Split<V> c_less_a = difference(at.c, at.a);
  const Split<V> c_less_b = difference(at.c, at.b);
  const Split<V> with_a = select_split(is_left, c_less_b, at.b);
  const Split<V> without_a = select_split(is_left, at.b, c_less_b);
  const Mask<V> is_first_plainer = hardness_of(at.a, with_a) <= hardness_of(c_less_a, without_a);
  const Mask<V> takes_first = form == Form::plainer ? is_first_plainer : !is_first_plainer;
  const Extended<V> w = quotient_of<Grade::full>(Extended<V>{at.x, 0.0}, exact_sum(at.x, V(-1.0)));
  const Extended<V> left_power = negated(select_extended(takes_first, at.a.plus(0), at.b.plus(0)));
  const Extended<V> right_power =
      select_extended(takes_first, {0.0, 0.0}, difference(c_less_a, at.b).plus(0));
  return {{select_split(takes_first, at.a, c_less_a), select_split(takes_first, with_a, without_a),
           at.c, 1.0, select_extended(is_left, w, {at.x, 0.0})},
          select_extended(is_left, left_power, right_power)};
}

// Whether the sum may stop while c + n is still far from 0, or though the series diverges.
//
// For c < 0 the terms rise again towards n = -c, by the size of the other solution, which goes as
// (z / (1 - z))^-c. For c > 0 and z < 0, Euler's integral bounds the error by the next term.
template <Lanes V>
NDFN_OUTLINED Mask<V> may_be_cut_short(const Ratios<V>& of) {
  const V a = abs(of.a.value());
  const V b = abs(of.b.value());
  const V count = -of.c.value();
  const Mask<V> is_asymptotic = (of.z.high < -0.5) & (-count > 2.0 * lesser_of(a, b) + 256.0);
  if (!any(count > 0.0)) return is_asymptotic;
  const V sizes = a + b + 1.0;
  const V rest = plain_log(1.0 - of.z.high);
  const V binomials = sizes * plain_log(1.0 + 2.0 * count / sizes) +
                      2.0 * count * plain_log(1.0 + 0.5 * sizes / count) + sizes * abs(rest);
  const V peak = count * (plain_log(at_least(abs(of.z.high), 0x1p-1000)) - rest) + binomials -
                 plain_log(at_least(abs(of.c.fraction.high), 0x1p-1000));
  return is_asymptotic | ((count > 0.0) & (of.z.high < 1.0) & (peak < -80.0));
}

template <Summing How, Lanes V>
NDFN_OUTLINED Bounded<V> gauss_sum(const Ratios<V>& of, const Mask<V>& active, int most_terms,
                                   const V& first) {
  const V lesser = lesser_of(abs(of.a.value()), abs(of.b.value()));
  const V greater = greater_of(abs(of.a.value()), abs(of.b.value()));
  const V c = of.c.value();
  const V z = abs(of.z.high);
  const Mask<V> is_cut = any((c < 0.0) | (of.z.high < -0.5)) ? may_be_cut_short(of) : z < 0.0;
  const bool any_is_cut = any(is_cut & active);
  // The ratio is at most z (1 + (linear n + constant) / ((c + n) (n + 1))).
  const V linear = at_least(lesser + greater - c - 1.0, 0);
  const V constant = at_least(mul_sub(lesser, greater, c), 0);
  const auto room = [&](double n) __attribute__((always_inline)) {
    const V inverse = 1.0 / (c + n);
    const V later = mul_add(mul_add(constant, 1 / (n + 1), linear), z * inverse, z);
    const V converging = select(inverse > 0.0, 1.0 - later, 0.0);
    if (!any_is_cut) return converging;
    const V now = z * at_least((lesser + n) * (1 / (n + 1)), 1) * (greater + n) * abs(inverse);
    return select(is_cut & ((c > 0.0) | (inverse < 0.0)), 0.75 - now, converging);
  };
  return summed<2, 2, How>(of, active, most_terms, room, first);
}

// Whether the terms fall by this ratio from the nth on, or have ended after twice as many.
template <Lanes V>
NDFN_LANE Mask<V> falls_by(const Ratios<V>& of, double n, double ratio) {
  const V z = of.z.high;
  const V c = of.c.value();
  const V above = abs(z) * (abs(of.a.value()) + n) * (abs(of.b.value()) + n);
  const Mask<V> may_end = (z < 1.0) & ((z > -0.9) | (abs(c) > 256.0)) & ((c > -n) | (z < 0.49));
  return (may_end & (above < (ratio * (n + 1)) * greater_of(abs(c + n), V(n)))) |
         (length_of<2>(of) <= 2 * n);
}

template <Lanes V>
NDFN_OUTLINED Mask<V> suits_form(const GaussPoint<V>& at, Form form, double n, double ratio) {
  return falls_by(transformed(at, form).series, n, ratio) &
         (form == Form::direct ? is_number(at.x) : at.x < 1.0);
}

template <Lanes V>
NDFN_OUTLINED Bounded<V> times_power(const Bounded<V>& sum, const V& x, const Extended<V>& power) {
  if (!any(!(power.high == 0.0))) return sum;
  return select_bounded(power.high == 0.0, sum, sum * power_of(exact_sum(V(1.0), -x), power));
}

// The terms fall by Percent / 100 from the Nth on. These only group the lanes by their lengths.
template <Form F, Summing How, int N, int Percent>
struct BySeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const GaussPoint<V>& at) {
    if constexpr (F == Form::direct && How == Summing::plain) {
      // Pfaff's form is shorter and cancels less, unless c is large.
      const Ratios<V> series{at.a, at.b, at.c, 1.0, {at.x, 0.0}};
      return falls_by(series, N, Percent / 100.0) & ((at.x > -0.3) | (abs(at.c.value()) > 256.0));
    } else {
      return suits_form(at, F, N, Percent / 100.0);
    }
  }

  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(const GaussPoint<V>& at, Mask<V> active, V first = 1.0) {
    const Transformed<V> form = transformed(at, F);
    return times_power(gauss_sum<How>(form.series, active, 4 * N, first), at.x, form.power);
  }
};

}  // namespace ndfn::math::gauss
