// The family's f32 regions.
//
//   expit                  2^k / (2^k + e^r) for x = k log(2) - r, by a rough reciprocal, corrected
//   log_expit              min(x, 0) less e^-|x| times a small table
//   logit                  core/f32/log.hpp, of p / (1 - p)
//   entr, xlogy, xlog1py   core/f32/log.hpp, for a product that is 0 or far from underflow
//   boxcox                 expm1(lmbda log(x)) / lmbda, with every step in two parts
#pragma once

#include "math/core/f32/exp.hpp"
#include "math/core/f32/log.hpp"
#include "math/core/f32/piecewise.hpp"
#include "math/core/f32/reciprocal.hpp"

namespace ndfn::math::information {

// From here on, e^-x is under 2^-150, and rounds to 0 as a float32.
inline constexpr double vanished = 104;

struct F32Logistic {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= -f32_exponent) | (x <= -vanished);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    constexpr double saturated = 20;  // e^-20 < 2^-28, so the result has become 1
    const V bounded = at_least(at_most(x, saturated), -f32_exponent);
    const V shifted = mul_add(bounded, constants::log2e_high, f32_exponent_shift);
    const V k = shifted - f32_exponent_shift;
    const V scale = V::from_bits(bits_of(shifted) << 23);
    const V linear = mul_sub(k, constants::f32_ln2_high, bounded);
    const V r = mul_add(k, constants::f32_ln2_low, linear);

    // The denominator is whole + linear + rest. Up to a scale of 2^24, this order loses nothing.
    const auto [whole, lost] = ordered_sum(V(1.0), scale);
    const V rest = mul_add(r * r, polynomial<Grade::single, fits::exp_series>(r),
                           mul_add(k, constants::f32_ln2_low, lost));
    // Its reciprocal is guess / (1 - h) = guess (1 + h + h^2 + ...), with |h| < 2^-9.
    const V guess = rough_reciprocal(whole + linear + rest);
    const V h =
        neg_mul_add(guess, rest, neg_mul_add(guess, linear, neg_mul_add(guess, whole, 1.0)));
    const V leading = guess * scale;
    return select(x <= -vanished, V(0.0), mul_add(leading, mul_add(h, h, h), leading));
  }
};

struct F32SoftplusPieces {
  static constexpr F32Grid grid{2, 2, 3};
  static constexpr std::size_t degree = 5;
  static LongDouble value(LongDouble x) { return std::log1p(std::exp(-x)) * std::exp(x); }
};

// -(ramp + log1p(t)), where ramp = max(-x, 0) and t = e^-|x|. The table is of log1p(t) / t.
struct F32LogOfLogistic : UsesF32Pieces<F32SoftplusPieces> {
  static constexpr double far_from_underflow = 64;  // e^-64 > 2^-93, so its ULP is a normal float
  static constexpr double saturated = 20;           // e^-20 < 2^-28, so the table has become 1

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return ((x <= far_from_underflow) & (x > -infinity)) | (x >= vanished);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const F32Exp<V> t = f32_exp(-at_most(abs(x), far_from_underflow));
    const auto [high, low] = t.unscaled();
    const Extended<V> factor = look_up(table, at_most(abs(x), saturated));
    const Extended<V> product = exact_product(high, factor.high);
    const V small = mul_add(high, factor.low, mul_add(low, factor.high + factor.low, product.low));

    const V scale = select(x >= vanished, V(0.0), t.scale);
    const V log1p_t = product.high * scale;
    const V ramp = at_least(-x, 0);
    const Extended<V> sum = ordered_sum(greater_of(log1p_t, ramp), lesser_of(log1p_t, ramp));
    return -(sum.high + mul_add(small, scale, sum.low));
  }
};

// log(p / q) = log(odds) + d, where q = 1 - p, and d is the relative error of the rounded odds.
struct F32LogOdds : UsesF32Log {
  // From this p on, the residual of the odds is exact.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return (p >= 0x1p-60) & (p < 1.0);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V p) {
    const Extended<V> q = ordered_sum(V(1.0), -p);
    const V odds = p / q.high;
    const V d = neg_mul_add(odds, q.low, residual(odds, q.high, p)) / p;
    const auto [high, low] = f32_log(table, odds);
    return high + (low + d);
  }
};

struct F32Entropy : UsesF32Log {
  // At either zero the logarithm is finite, with the sign that makes the product +0.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return is_safe_factor(p) & (p < 0x1p120);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V p) {
    return rounded_product(f32_log(table, p), -p);
  }
};

// The logarithms that such a weight multiplies are 0 or between 2^-37 and 2^7 in size, so the
// product is 0 or between 2^-101 and 2^71.
template <Lanes V>
NDFN_LANE Mask<V> is_moderate_weight(V x) {
  return ((abs(x) >= 0x1p-64) & (abs(x) < 0x1p64)) | (x == 0.0);
}

struct F32WeightedLog : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_moderate_weight(x) & is_positive_normal(y);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x, V y) {
    return select(x == 0.0, V(0.0), rounded_product(f32_log(table, y), x));
  }
};

struct F32WeightedLog1p : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_moderate_weight(x) & (y > -1.0) & (abs(y) >= 0x1p-36) & (y < 0x1p125);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x, V y) {
    return select(x == 0.0, V(0.0), rounded_product(f32_log1p(table, y), x));
  }
};

// e^t - 1 = (2^k - 1) + 2^k (r + r^2 / 2 + r^3 p(r)), for t = k log(2) + r <= f32_exponent. The
// first three terms lose nothing, since a division goes on to add to the error.
template <Lanes V>
NDFN_LANE Extended<V> f32_expm1_parts(Extended<V> t) {
  constexpr double saturated = -20;  // e^-20 < 2^-28, so the result has become -1
  const auto [shifted, r] = reduce_f32_exponent(at_least(t.high, saturated), t.low);
  const V scale = V::from_bits(bits_of(shifted) << 23);
  const V sum = r.high + r.low;
  const V half = 0.5 * r.high;
  const V linear = mul_add(mul_add(sum, 0.5, half), r.low, r.low);
  const V rest =
      mul_add(sum * sum * sum, polynomial<Grade::single, fits::expm1_series, 1>(sum), linear);
  const Extended<V> near = plus_product(r.high, half, r.high, rest);
  const Extended<V> f0 = exact_sum(scale, V(-1.0));
  return plus_product(f0.high, scale, near.high, mul_add(scale, near.low, f0.low));
}

// It ends at |lmbda| = 4, as lmbda multiplies the logarithm's error.
struct F32PowerTransform : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V lmbda) {
    // So x^lmbda is under 2^120, and its quotient by lmbda is finite.
    return (x >= 0x1p-30) & (x <= 0x1p30) & (abs(lmbda) <= 4.0);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x, V lmbda) {
    // Under this size of lmbda, the result is within 2^-31 of log(x), relative.
    const V power = copysign(at_least(abs(lmbda), 0x1p-35), lmbda);
    const Extended<V> logarithm = f32_log(table, x);
    const auto t = product_of<Grade::full>(ordered_sum(logarithm.high, logarithm.low), power);
    const auto [high, low] = f32_expm1_parts(t);
    const V inverse = 1.0 / power;
    const V guess = (high + low) * inverse;
    return mul_add(residual(guess, power, high) + low, inverse, guess) + 0.0;
  }
};

}  // namespace ndfn::math::information
