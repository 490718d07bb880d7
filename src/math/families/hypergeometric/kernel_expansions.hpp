// Expansions for a large b or x. Each lane ends where its own terms are negligible, and is declined
// if they never are.
//
//   LogarithmSeries   |x| and sqrt|a x| well under |b|
//   LargeRate         M where b - a - x is large, which includes x far under 0
#pragma once

#include <utility>

#include "math/core/dual.hpp"
#include "math/families/hypergeometric/kernel_gamma.hpp"

namespace ndfn::math::hypergeometric {

// The logarithm is the sum of u_k / (k + 1), where x M' / M is the sum of u_k. Kummer's equation
// gives u_0 = a x / b and
//
//   (b + k) u_k = x u_(k - 1) - the sum of u_i u_(k - 1 - i) over i < k
//
// For 0F1 there is no term x u_(k - 1).
template <Confluent C, Lanes V, std::size_t... K>
NDFN_OUTLINED Scaled<V> logarithm_series(const Point<V>& at, Mask<V> active,
                                         std::index_sequence<K...> /*terms*/) {
  const Extended<V> first =
      quotient_of<Grade::full>(product_of<Grade::full>(at.a.plus(0), at.x), at.b.plus(0));
  V u[] = {((void)K, first.high)...};
  V rest = 0.0;
  V factor = not_a_number;
  for (std::size_t k = 1; k < sizeof...(K) && any(active); ++k) {
    V products = k % 2 == 1 ? 0.5 * u[k / 2] * u[k / 2] : V(0.0);
    for (std::size_t i = 0; i < k / 2; ++i) products = mul_add(u[i], u[k - 1 - i], products);
    const V linear = C == Confluent::kummer ? at.x * u[k - 1] : V(0.0);
    const auto index = static_cast<double>(k);
    u[k] = select(active, neg_mul_add(products, 2.0, linear) / (at.b.value() + index), V(0.0));
    rest = mul_add(u[k], 1 / (index + 1), rest);
    // A logarithm over 1000 in size need only stay so.
    const V tolerance = greater_of(V(0x1p-44), (abs(first.high + rest) - 1000.0) * 0.125);
    const Mask<V> ends = active & (abs(u[k]) + abs(u[k - 1]) < tolerance);
    factor = select(ends, V(1.0), factor);
    active = active & !ends;
  }
  return {factor, sum_of(first, {rest, 0.0})};
}

template <Confluent C>
struct LogarithmSeries {
  static constexpr bool is_full_only = true;

  // The terms fall at least like the powers of 2 |x / b| + 4 |a x| / b^2. At b < 0 the series lacks
  // a part that has the poles, which within these bounds is under e^-130 over the distance to one.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const V b = at.b.value();
    const V linear = C == Confluent::kummer ? 2.0 * abs(b) : V(0.0);
    const V ratio = abs(at.x) * mul_add(abs(at.a.value()), 4.0, linear);
    return ((b > 16.0) & (ratio < 0.5 * b * b)) | ((b < -200.0) & (ratio < 0.25 * b * b));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> active) {
    return logarithm_series<C>(at, active, std::make_index_sequence<48>{});
  }
};

// In Euler's integral for M (DLMF 13.4.1), let c = b - a - 1 and l = c - x. Then e^(x t) (1 - t)^c
// is e^(-l t) times e^(c t) (1 - t)^c, and Watson's lemma on the latter gives
//
//   M = Gamma(b) / Gamma(b - a) l^-a times the sum of t_s,   t_0 = 1,   t_1 = 0,
//   t_(s + 1) = (a + s) (s t_s - c (a + s - 1) t_(s - 1) / l) / ((s + 1) l)
//
// Unlike the expansion in 1 / x, it holds for any size of b. This is the sum and that of its sizes.
template <class T, Lanes V>
NDFN_OUTLINED Pair<T> watson_sum(T a, T c, T l, Mask<V> active) {
  const T inverse = 1.0 / l;
  const T c_part = -c * inverse;
  T previous(1.0);
  T term(0.0);
  T sum(1.0);
  V size = 1.0;
  V last = 1.0;
  for (int i = 1; i < 80 && any(active); ++i) {
    const double s = i;
    const T next =
        mul_add(term, s, c_part * (a + (s - 1)) * previous) * ((a + s) * inverse * (1 / (s + 1)));
    previous = term;
    term = select(active, next, T(0.0));
    sum = sum + term;
    V magnitude = abs(value_of(term));
    if constexpr (is_dual<T>) magnitude = magnitude + abs(term.derivative);
    size = size + magnitude;
    active = active & !(magnitude + last < 0x1p-47 * abs(value_of(sum)));
    last = magnitude;
  }
  return {sum, T(select(active, V(not_a_number), size))};
}

// The end t = 1 of the integral adds e^x |x|^(a - c - 1) Gamma(c + 1) / Gamma(a) of the result, at
// x < 0. This bounds its logarithm by -38. For c < 0, Gamma(c + 1) may be beside a pole.
template <Lanes V>
NDFN_OUTLINED Mask<V> lacks_little(const Point<V>& form, V c, V l) {
  const V a = at_least(form.a.value(), 1.0);
  const V of_a = select(form.a.value() > 0.0, a * plain_log(std::numbers::e * l / a), V(0.0));
  const V distance = abs(form.b_less_a.fraction.high);
  V of_c = 0.0;
  if (any(c < 0.0)) {
    const V power = -c * plain_log(form.x / at_most(c, -0x1p-100));
    of_c = select(c < 0.0, power - plain_log(distance), V(0.0));
  }
  return (of_a + of_c + 38.0 < l) & ((c >= 0.0) | (distance > 0x1p-100));
}

// With Transforms, it is applied after Kummer's transformation, and so serves large positive x.
template <bool Transforms, Wanted W = Wanted::value>
struct LargeRate {
  using Parameters = std::index_sequence<0, 1>;
  static constexpr bool is_full_only = true;

  // The derivatives of the form's a and b.
  static constexpr double db = W == Wanted::in_b ? 1 : 0;
  static constexpr double da = Transforms ? (W == Wanted::in_a ? -1 : 1) : 1 - db;

  template <Lanes V>
  static NDFN_LANE Point<V> form_of(const Point<V>& at) {
    return Transforms ? Point<V>{at.b_less_a, at.b, at.a, -at.x} : at;
  }

  // The first terms are about the powers of a^2 c / (2 l^2) over factorials, and the least of all
  // is about e^-l or e^(-l^2 / (2 |c|)). The limit 2^12 keeps a log(l) within 2^-46.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const Point<V> form = form_of(at);
    const V a = abs(form.a.value());
    const V c = form.b_less_a.value() - 1.0;
    const V l = c - form.x;
    return (l > greater_of(V(36.0), a + a)) & (a < 0x1p12) &
           (abs(c) * mul_add(a * a, 0.125, 64.0) < l * l);
  }

  // Gamma(b) / Gamma(b - a), with its rate.
  template <Lanes V>
  static NDFN_OUTLINED Scaled<V> prepare(const Point<V>& at) {
    const StirlingForm<V> b = stirling_form(at.b);
    const StirlingForm<V> d = stirling_form(form_of(at).b_less_a);
    Scaled<V> ratio = gamma_ratio(b, d);
    ratio.rate = db * b.psi - (db - da) * d.psi;
    ratio.rate_size = db * b.psi_size + (db == da ? 0 : 1) * d.psi_size;
    return ratio;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Scaled<V>& ratio, const Point<V>& at, Mask<V> covered) {
    const Point<V> form = form_of(at);
    const Extended<V> a = form.a.plus(0);
    const Extended<V> c = form.b_less_a.plus(-1);
    const Extended<V> l = normalized(sum_of(c, {-form.x, 0.0}));
    const Extended<V> log_l = log_of(l);
    const Mask<V> active = covered & lacks_little(form, c.high, l.high);

    V sum = 0.0;
    Mask<V> holds = active;
    if constexpr (is_in_parameter(W)) {
      using D = Dual<V>;
      const auto [total, size] =
          watson_sum<D, V>(D(a.high, da), D(c.high, db - da), D(l.high, db - da), active);
      const V power_rate = da * log_l.high + (db - da) * a.high / l.high;
      sum = mul_add(total.value, ratio.rate - power_rate, total.derivative);
      holds = holds & (abs(sum) > 0x1p-18 * size.value * (ratio.rate_size + log_l.high));
    } else {
      const auto [total, size] = watson_sum<V, V>(a.high, c.high, l.high, active);
      sum = total;
      holds = holds & (abs(sum) > 0x1p-7 * size);
    }
    Extended<V> exponent = sum_of(ratio.exponent, negated(times(log_l, a)));
    if constexpr (Transforms) exponent = sum_of(exponent, {at.x, 0.0});
    return {select(holds, ratio.factor * sum, V(not_a_number)), exponent};
  }
};

}  // namespace ndfn::math::hypergeometric
