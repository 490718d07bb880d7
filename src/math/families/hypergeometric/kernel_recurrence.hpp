// Miller's algorithm in b, for the waves that no expansion reaches. For M, Kummer's transformation
// makes x positive. Then y(b) = M(a, b, x) / Gamma(b) is the minimal solution of DLMF 13.3.2,
//
//   y(b - 1) = (b - 1 + x) y(b) - x (b - a) y(b + 1)
//
// Its scale comes from a sum at a larger parameter B. Expanding e^(x (1 - t)) in DLMF 13.4.1 gives
//
//   e^x / Gamma(B) = the sum of (B - a)_j x^j y(B + j) / j!
//
// The terms are positive if B is above a and above the turning point x + 2 sqrt(-a x). As shares of
// the sum, they have the mean x (B - a) / B in j. For a < 0 they spread less than Poisson's
// distribution does, and for a > 0 they are a mixture of those with means up to x.
//
// 0F1 at a negative argument is the limit in which x goes to 0 while -a x stays at that size.
#pragma once

#include "math/families/hypergeometric/kernel_gamma.hpp"

namespace ndfn::math::hypergeometric {

// Lanes start, and are scaled, only between rounds.
inline constexpr int steps_in_round = 8;

template <Lanes V>
struct Descent {
  V steps;  // B - b
  V terms;  // of the sum
};

template <Lanes V>
NDFN_LANE V whole_rounds(V steps) {
  return floor(mul_add(steps, 1.0 / steps_in_round, 1.0)) * static_cast<double>(steps_in_round);
}

// Nine deviations and 30 more terms leave under 2^-58 of the sum.
template <Confluent C, Lanes V>
NDFN_OUTLINED Descent<V> descent_of(const Point<V>& form) {
  constexpr bool is_kummer = C == Confluent::kummer;
  const V a = form.a.value();
  const V b = form.b.value();
  const V x = is_kummer ? form.x : V(0.0);
  const V square = at_least(-a * form.x, 0.0);
  const V steps = whole_rounds(at_least(greater_of(mul_add(sqrt(square), 2.0, x), a) + 1.0 - b, 0));
  const V mean = x + square / (b + steps);
  return {steps, whole_rounds(mul_add(sqrt(mean), 9.0, mean + 30.0))};
}

// y at two neighbouring parameters, in units of 2^bits. The high parts follow the plain recurrence
// and the low parts its errors.
template <Lanes V>
struct Neighbours {
  Extended<V> lower{0.0, 0.0};
  Extended<V> upper{0.0, 0.0};
  V bits = 0.0;
  V peak = 0.0;  // the largest share that the errors have had since B; they can shrink again

  NDFN_LANE void descend(Extended<V> p, Extended<V> q) {
    const Extended<V> next = sum_of(times(p, lower), negated(times(q, upper)));
    upper = lower;
    lower = next;
  }

  // Returns the factor that it applied.
  NDFN_LANE V keep_in_range() {
    const Mask<V> is_large = abs(lower.high) + abs(upper.high) > 0x1p300;
    const V factor = select(is_large, V(0x1p-300), V(1.0));
    lower = {lower.high * factor, lower.low * factor};
    upper = {upper.high * factor, upper.low * factor};
    bits = bits + select(is_large, V(300.0), V(0.0));
    return factor;
  }
};

// At b + k, the recurrence is y(b + k - 1) = p y(b + k) - q y(b + k + 1).
template <Confluent C, Lanes V>
struct Coefficients {
  Extended<V> p_at_b;
  Extended<V> b_less_a;
  V x;

  [[nodiscard]] NDFN_LANE Extended<V> p(V k) const { return sum_of(p_at_b, {k, 0.0}); }

  [[nodiscard]] NDFN_LANE Extended<V> q([[maybe_unused]] V k) const {
    if constexpr (C == Confluent::limit) {
      return {-x, 0.0};
    } else {
      return product_of<Grade::full>(sum_of(b_less_a, {k, 0.0}), x);
    }
  }
};

// y(B) and y(B + 1), times Gamma(B) e^-x, are these neighbours over the sum.
template <Lanes V>
struct Start {
  Neighbours<V> y;
  V sum;
};

// The sum is by Horner's rule. It can outgrow y by e^x and more, so it has a scale of its own.
template <Confluent C, Lanes V>
NDFN_OUTLINED Start<V> start_of(const Coefficients<C, V>& at, const Descent<V>& descent) {
  Neighbours<V> y;
  V sum = 0.0;
  V unit = 1.0;  // of y, in the sum's scale
  V sum_bits = 0.0;
  for (int j = static_cast<int>(largest(descent.terms)); j > 0;) {
    y.lower.high = select(descent.terms == static_cast<double>(j), V(1.0), y.lower.high);
    for (int i = 0; i < steps_in_round; ++i, --j) {
      const V k = descent.steps + static_cast<double>(j);
      const Extended<V> q = at.q(k);
      sum = mul_add(rounded_product(q, sum), 1.0 / (j + 1), (y.lower.high + y.lower.low) * unit);
      y.descend(at.p(k), q);
    }
    const Mask<V> is_large = sum > 0x1p500;
    const V factor = select(is_large, V(0x1p-300), V(1.0));
    sum = sum * factor * y.keep_in_range();
    unit = unit * factor;
    sum_bits = sum_bits + select(is_large, V(300.0), V(0.0));
  }
  sum = mul_add(y.lower.high + y.lower.low, unit, rounded_product(at.q(descent.steps), sum));
  y.bits = -sum_bits;
  return {y, sum};
}

template <Confluent C, Lanes V>
NDFN_OUTLINED Neighbours<V> descended(Neighbours<V> y, const Coefficients<C, V>& at, V steps) {
  for (int k = static_cast<int>(largest(steps)); k > 0;) {
    const Mask<V> has_started = steps >= static_cast<double>(k);
    Neighbours<V> next = y;
    for (int i = 0; i < steps_in_round; ++i, --k) {
      next.descend(at.p(V(k)), at.q(V(k)));
      const V share = abs(next.lower.low) / (abs(next.lower.high) + abs(next.upper.high));
      next.peak = greater_of(share, next.peak);
    }
    next.keep_in_range();
    y = {select_extended(has_started, next.lower, y.lower),
         select_extended(has_started, next.upper, y.upper), select(has_started, next.bits, y.bits),
         select(has_started, next.peak, y.peak)};
  }
  return y;
}

template <Confluent C>
struct Miller {
  static constexpr bool is_kummer = C == Confluent::kummer;
  static constexpr bool is_full_only = true;
  static constexpr int sort_by = is_kummer ? 2 : 1;
  // Beyond this the careful path is about as quick. For 0F1 only the points beside a zero are left,
  // and a lone one pays for a whole vector.
  static constexpr double most_steps = is_kummer ? 0x1p15 : 0x1p12;

  template <Lanes V>
  static NDFN_LANE Point<V> form_of(const Point<V>& at) {
    return is_kummer ? at.transformed(at.x < 0.0) : at;
  }

  // Within these bounds, a round changes y by under 2^160 and the sum by under 2^290.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const Point<V> form = form_of(at);
    const Descent<V> descent = descent_of<C>(form);
    return (descent.steps + descent.terms < most_steps) &
           ((is_kummer ? form.x : -form.x) > 0x1p-10) & (abs(form.a.value()) < 0x1p20) &
           (abs(form.b.value()) < 0x1p15);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> active) {
    const Point<V> form = form_of(at);
    const Descent<V> any_descent = descent_of<C>(form);
    const Descent<V> descent{select(active, any_descent.steps, V(0.0)),
                             select(active, any_descent.terms, V(0.0))};
    const Coefficients<C, V> coefficients{
        normalized(sum_of(form.b.plus(-1), {at_least(form.x, 0.0), 0.0})),
        normalized(form.b_less_a.plus(0)), form.x};
    const Start<V> start = start_of(coefficients, descent);
    const Neighbours<V> y = descended(start.y, coefficients, descent.steps);

    // The roundings of the low parts are at most `peak` times those of the high ones, and grow as
    // they do. The bounds leave a margin of 2^13 for a low part that is small by chance.
    const V value = y.lower.high + y.lower.low;
    const V error = mul_add(abs(value), 0x1p-50, abs(y.lower.low));
    const Mask<V> holds = mul_add(error, at_least(y.peak * 0x1p54, 0x1p16), 0x1p-500) < abs(value);
    const Split<V> top{form.b.whole + descent.steps, form.b.fraction};
    const Scaled<V> ratio = gamma_ratio(stirling_form(form.b), stirling_form(top));
    const Extended<V> log_of_two{constants::ln2_high, constants::ln2_low};
    const Extended<V> of_sizes =
        sum_of(log_of(Extended<V>{abs(value), 0.0}), negated(log_of(Extended<V>{start.sum, 0.0})));
    const Extended<V> of_scale = sum_of(of_sizes, product_of<Grade::full>(log_of_two, y.bits));
    return {select(holds, negate_by(ratio.factor, value), V(not_a_number)),
            sum_of(sum_of(ratio.exponent, of_scale), {at_least(at.x, 0.0), 0.0})};
  }
};

}  // namespace ndfn::math::hypergeometric
