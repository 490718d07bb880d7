// The terms of the power series, t_0 = 1 and t_(k + 1) = t_k (a + k) x / ((b + k) (k + 1)). For
// 0F1 there is no factor a + k. Beside the sum runs that of the terms' sizes, which bounds its
// error.
//
//   PlainTerms        the value, while it cancels by about 7 bits at most, or 21 for float32
//   ExtendedTerms     the value in pairs of doubles, which may cancel by 55 bits
//   DerivativeTerms   the derivative in a or b, which may cancel by about 17 bits
#pragma once

#include "math/families/hypergeometric/kernel_point.hpp"

namespace ndfn::math::hypergeometric {

inline constexpr int terms_in_step = 4;

// Each of the three has `advance`, which adds the terms after t_k for one step, `last`, the size of
// the last of them, and `scale`, which multiplies the terms to come and the sums so far.
template <Confluent C, Lanes V>
struct PlainTerms {
  static constexpr double rounding = 0x1p-53;
  bool has_negative;  // whether any lane has a negative term; if not, the two sums are the same
  V term = 1.0;
  V sum = 1.0;
  V size = 1.0;

  // The step's terms share a denominator q. The fractions of a and b enter through products that
  // change with k. Rounding a + k itself would push every term the same way.
  NDFN_LANE void advance(const Point<V>& at, double first) {
    const V fraction_x = at.a.fraction.high * at.x;
    V p = 1.0;
    V q = 1.0;
    V p_sum = 0.0;
    V p_size = 0.0;
    for (int i = 0; i < terms_in_step; ++i) {
      const double k = first + i;
      if constexpr (C == Confluent::limit) {
        p = p * at.x;
      } else if constexpr (V::fused) {
        p = p * mul_add(at.a.whole + k, at.x, fraction_x);
      } else {
        p = mul_add(p * at.x, at.a.whole + k, p * fraction_x);
      }
      const V divisor = mul_add(at.b.fraction.high, k + 1, mul_add(at.b.whole, k + 1, k * (k + 1)));
      q = q * divisor;
      p_sum = mul_add(p_sum, divisor, p);
      if (has_negative) p_size = mul_add(p_size, abs(divisor), abs(p));
    }
    const V unit = term / q;
    term = p * unit;
    sum = mul_add(p_sum, unit, sum);
    size = has_negative ? mul_add(p_size, abs(unit), size) : sum;
  }

  [[nodiscard]] NDFN_LANE V last() const { return abs(term); }

  NDFN_LANE void scale(V terms_by, V sums_by) {
    term = term * terms_by;
    sum = sum * sums_by;
    size = size * sums_by;
  }
};

template <Confluent C, Lanes V>
struct ExtendedTerms {
  static constexpr double rounding = 0x1p-102;
  Extended<V> term{1.0, 0.0};
  V sum = 1.0;
  V sum_low = 0.0;
  V size = 1.0;

  NDFN_LANE void advance(const Point<V>& at, double first) {
    constexpr Grade full = Grade::full;
    for (int i = 0; i < terms_in_step; ++i) {
      const double k = first + i;
      term = product_of<full>(term, at.x);
      if constexpr (C == Confluent::kummer) term = times(term, at.a.plus(k));
      term = quotient_of<full>(term, product_of<full>(at.b.plus(k), V(k + 1)));
      term = ordered_sum(term.high, term.low);
      const Extended<V> total = normalized(sum_of(Extended<V>{sum, sum_low}, term));
      sum = total.high;
      sum_low = total.low;
      size = size + abs(term.high);
    }
  }

  [[nodiscard]] NDFN_LANE V last() const { return abs(term.high); }

  NDFN_LANE void scale(V terms_by, V sums_by) {
    term = {term.high * terms_by, term.low * terms_by};
    sum = sum * sums_by;
    sum_low = sum_low * sums_by;
    size = size * sums_by;
  }
};

// With r = t_(k + 1) / t_k, the derivative of a term is t_k' r + t_k r'. If the point is a
// transformed one, its `a` stands for b - a, and r' is written so that this does not cancel.
template <Confluent C, Wanted W, Lanes V>
struct DerivativeTerms {
  static constexpr double rounding = 0x1p-53;
  Mask<V> is_transformed;
  V term = 1.0;
  V derivative = 0.0;
  V derivative_size = 0.0;
  V sum = 0.0;
  V size = 0.0;

  NDFN_LANE void advance(const Point<V>& at, double first) {
    for (int i = 0; i < terms_in_step; ++i) {
      const double k = first + i;
      const V a_k = C == Confluent::kummer ? (at.a.whole + k) + at.a.fraction.high : V(1.0);
      const V inverse = 1.0 / (((at.b.whole + k) + at.b.fraction.high) * (k + 1));
      const V r = a_k * at.x * inverse;
      const V weight = W == Wanted::in_a ? select(is_transformed, V(-1.0), V(1.0))
                                         : select(is_transformed, at.b_less_a.value(), -a_k) *
                                               (inverse * (k + 1));
      const V change = term * (at.x * inverse) * weight;
      derivative = mul_add(derivative, r, change);
      derivative_size = mul_add(derivative_size, abs(r), abs(change));
      term = term * r;
      sum = sum + derivative;
      size = size + derivative_size;
    }
  }

  [[nodiscard]] NDFN_LANE V last() const { return abs(term) + derivative_size; }

  NDFN_LANE void scale(V terms_by, V sums_by) {
    term = term * terms_by;
    derivative = derivative * terms_by;
    derivative_size = derivative_size * terms_by;
    sum = sum * sums_by;
    size = size * sums_by;
  }
};

}  // namespace ndfn::math::hypergeometric
