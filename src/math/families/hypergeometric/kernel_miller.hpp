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
#include "math/families/polynomials/kernel_compensated.hpp"

namespace ndfn::math::hypergeometric {

using polynomials::Compensated;
using polynomials::CompensatedDual;
using polynomials::scaled_by;
using polynomials::sizes_of;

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

// At b + k, the recurrence is y(b + k - 1) = p y(b + k) - q y(b + k + 1).
template <Confluent C, Lanes V>
struct Coefficients {
  Extended<V> p_at_b;
  Extended<V> b_less_a;
  V x;
  V p_derivative;  // in the wanted parameter
  V q_derivative;

  [[nodiscard]] NDFN_LANE Extended<V> p(V k) const { return sum_of(p_at_b, {k, 0.0}); }

  [[nodiscard]] NDFN_LANE Extended<V> q([[maybe_unused]] V k) const {
    if constexpr (C == Confluent::limit) {
      return {-x, 0.0};
    } else {
      return product_of<Grade::full>(sum_of(b_less_a, {k, 0.0}), x);
    }
  }
};

// y at two neighbouring parameters, in units of 2^bits. T is a Compensated<V>, or for a derivative
// in a parameter a CompensatedDual<V>.
template <class T, Lanes V>
struct Neighbours {
  T lower;
  T upper;
  V bits = 0.0;
  V peak = 0.0;  // the largest share that the errors have had since B; they can shrink again

  template <Confluent C>
  NDFN_LANE void descend(const Coefficients<C, V>& at, V k) {
    T next = lower * Compensated<V>(at.p(k)) - upper * Compensated<V>(at.q(k));
    if constexpr (is_dual<T>) {
      next.derivative =
          next.derivative + (lower.value * at.p_derivative - upper.value * at.q_derivative);
    }
    upper = lower;
    lower = next;
  }

  [[nodiscard]] NDFN_LANE V size() const { return sizes_of(lower).first + sizes_of(upper).first; }

  // Returns the factor that it applied.
  NDFN_LANE V keep_in_range() {
    const Mask<V> is_large = size() > 0x1p300;
    const V factor = select(is_large, V(0x1p-300), V(1.0));
    lower = scaled_by(lower, factor);
    upper = scaled_by(upper, factor);
    bits = bits + select(is_large, V(300.0), V(0.0));
    return factor;
  }
};

template <Lanes V>
NDFN_LANE Dual<V> rounded_dual(const Compensated<V>& y) {
  return {y.sum(), 0.0};
}

template <Lanes V>
NDFN_LANE Dual<V> rounded_dual(const CompensatedDual<V>& y) {
  return {y.value.sum(), y.derivative.sum()};
}

// y(B) and y(B + 1), times Gamma(B) e^-x, are these neighbours over the sum.
template <class T, Lanes V>
struct Start {
  Neighbours<T, V> y;
  Dual<V> sum;
};

// The sum is by Horner's rule. It can outgrow y by e^x and more, so it has a scale of its own.
template <class T, Confluent C, Lanes V>
NDFN_OUTLINED Start<T, V> start_of(const T& zero, const Coefficients<C, V>& at,
                                   const Descent<V>& descent) {
  Neighbours<T, V> y{zero, zero};
  Dual<V> sum(0.0);
  V unit = 1.0;  // of y, in the sum's scale
  V sum_bits = 0.0;
  const auto add_term = [&](V k, double inverse_count) __attribute__((always_inline)) {
    const Dual<V> term = rounded_dual(y.lower);
    if constexpr (is_dual<T>) {
      sum.derivative = mul_add(mul_add(at.q(k).high, sum.derivative, at.q_derivative * sum.value),
                               inverse_count, term.derivative * unit);
    }
    sum.value = mul_add(rounded_product(at.q(k), sum.value), inverse_count, term.value * unit);
  };
  for (int j = static_cast<int>(largest(descent.terms)); j > 0;) {
    const Mask<V> starts = descent.terms == static_cast<double>(j);
    y.lower = select(starts, constant_like(zero, 1), y.lower);
    for (int i = 0; i < steps_in_round; ++i, --j) {
      const V k = descent.steps + static_cast<double>(j);
      add_term(k, 1.0 / (j + 1));
      y.descend(at, k);
    }
    const Mask<V> is_large = sum.value > 0x1p500;
    const V factor = select(is_large, V(0x1p-300), V(1.0));
    sum = scaled_by(sum, factor * y.keep_in_range());
    unit = unit * factor;
    sum_bits = sum_bits + select(is_large, V(300.0), V(0.0));
  }
  add_term(descent.steps, 1);
  y.bits = -sum_bits;
  return {y, sum};
}

template <class T, Confluent C, Lanes V>
NDFN_OUTLINED Neighbours<T, V> descended(Neighbours<T, V> y, const Coefficients<C, V>& at,
                                         V steps) {
  for (int k = static_cast<int>(largest(steps)); k > 0;) {
    const Mask<V> has_started = steps >= static_cast<double>(k);
    Neighbours<T, V> next = y;
    for (int i = 0; i < steps_in_round; ++i, --k) {
      next.descend(at, V(k));
      next.peak = greater_of(sizes_of(next.lower).second / next.size(), next.peak);
    }
    next.keep_in_range();
    y = {select(has_started, next.lower, y.lower), select(has_started, next.upper, y.upper),
         select(has_started, next.bits, y.bits), select(has_started, next.peak, y.peak)};
  }
  return y;
}

// log(2^bits numerator / denominator), for positive normal numbers.
template <Lanes V>
NDFN_LANE Extended<V> log_of_quotient(V numerator, V denominator, V bits) {
  return sum_of(
      sum_of(log_of(Extended<V>{numerator, 0.0}), negated(log_of(Extended<V>{denominator, 0.0}))),
      log_of_two_to(bits));
}

template <Confluent C, Wanted W = Wanted::value>
struct Miller {
  static constexpr bool is_kummer = C == Confluent::kummer;
  static constexpr bool is_full_only = true;
  static constexpr int sort_by = is_kummer ? 2 : 1;
  // Beyond this the careful path is about as quick. For 0F1's value only the points beside a zero
  // are left, and a lone one pays for a whole vector, as it does for a derivative's longer steps.
  static constexpr double most_steps = !is_kummer ? 0x1p12 : is_in_parameter(W) ? 0x1p13 : 0x1p15;

  template <Lanes V>
  static NDFN_LANE Point<V> form_of(const Point<V>& at) {
    return is_kummer ? at.with_positive_x() : at;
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

  // A transformed point's b - a is the original a.
  template <Lanes V>
  static NDFN_LANE Coefficients<C, V> coefficients_of(const Point<V>& at) {
    constexpr double da = W == Wanted::in_a ? 1 : 0;
    constexpr double db = W == Wanted::in_b ? 1 : 0;
    const Point<V> form = form_of(at);
    const V x = at_least(form.x, 0.0);
    return {normalized(sum_of(form.b.plus(-1), {x, 0.0})), normalized(form.b_less_a.plus(0)),
            form.x, db, x * select(at.x < 0.0, V(da), V(db - da))};
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> active) {
    const Compensated<V> zero(V(0.0));
    if constexpr (is_in_parameter(W)) {
      return solve_on(CompensatedDual<V>(zero, zero), at, active);
    } else {
      return solve_on(zero, at, active);
    }
  }

  template <class T, Lanes V>
  static NDFN_LANE Scaled<V> solve_on(const T& zero, const Point<V>& at, Mask<V> active) {
    const Descent<V> any_descent = descent_of<C>(form_of(at));
    const Descent<V> descent{select(active, any_descent.steps, V(0.0)),
                             select(active, any_descent.terms, V(0.0))};
    const Coefficients<C, V> coefficients = coefficients_of(at);
    const Start<T, V> start = start_of(zero, coefficients, descent);
    const Neighbours<T, V> y = descended(start.y, coefficients, descent.steps);
    const StirlingForm<V> bottom = stirling_form(at.b);
    const StirlingForm<V> top = stirling_form(Split<V>{at.b.whole + descent.steps, at.b.fraction});
    const Scaled<V> ratio = gamma_ratio(bottom, top);

    const Dual<V> last = rounded_dual(y.lower);
    V value = last.value;
    V error = sizes_of(y.lower).second;
    V least = 0x1p-500;
    if constexpr (is_in_parameter(W)) {
      // The rate of the factors beside y is within 2^-45 of its size.
      constexpr double db = W == Wanted::in_b ? 1 : 0;
      const Dual<V> first = rounded_dual(start.y.lower);
      const V sum_rate = start.sum.derivative / start.sum.value;
      const V rate_size = abs(sum_rate) + abs(first.derivative / first.value) +
                          db * (bottom.psi_size + top.psi_size);
      value = mul_add(last.value, db * (bottom.psi - top.psi) - sum_rate, last.derivative);
      error = error * (1.0 + rate_size);
      least = mul_add(abs(last.value) * rate_size, 0x1p-14, least);
    }
    // The errors' own roundings are at most `peak` times those of the values, and grow as they do.
    // The bounds leave a margin of 2^13 for an error that is small by chance.
    error = mul_add(abs(value), 0x1p-50, error);
    const Mask<V> holds = mul_add(error, at_least(y.peak * 0x1p54, 0x1p16), least) < abs(value);
    const Extended<V> of_sizes = log_of_quotient(abs(value), start.sum.value, y.bits);
    return {select(holds, negate_by(ratio.factor, value), V(not_a_number)),
            sum_of(sum_of(ratio.exponent, of_sizes), {at_least(at.x, 0.0), 0.0})};
  }
};

}  // namespace ndfn::math::hypergeometric
