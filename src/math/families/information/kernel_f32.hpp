// The family's f32 regions.
//
//   expit                  2^k / (2^k + e^r) for x = k log(2) - r, by a rough reciprocal, corrected
//   log_expit              min(x, 0) less e^-|x| times a small table
//   logit                  a small table in min(p, 1 - p), down to 2^-9
//   entr, xlogy, xlog1py   core/f32/log.hpp, for a product that is far from underflow and overflow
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

struct F32LogOddsPieces {
  static constexpr F32Grid grid{0, 0x1p-9, 2};
  static constexpr std::size_t degree = 5;
  static LongDouble value(LongDouble p) {
    return std::log((1 - p) / p) / (p < 0.25L ? 1 : 0.5L - p);
  }
};

struct F32LogOdds : UsesF32Pieces<F32LogOddsPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return lesser_of(p, 1.0 - p) >= 0x1p-9;
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V p) {
    const V tail = lesser_of(p, 1.0 - p);
    // At 1/2 the row is the wrong one, but the factor is 0.
    const V factor = select(tail < 0.25, copysign(V(1.0), p - 0.5), p - 0.5);
    return rounded_product(look_up(table, tail), factor);
  }
};

// The logarithms that such a weight multiplies are 0 or between 2^-37 and 2^7 in size, so the
// product is between 2^-101 and 2^71.
template <Lanes V>
NDFN_LANE Mask<V> is_moderate_weight(V size) {
  return (size >= 0x1p-64) & (size < 0x1p64);
}

struct F32Entropy : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return is_moderate_weight(p);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V p) {
    return rounded_product(f32_log(table, p), -p);
  }
};

struct F32WeightedLog : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_moderate_weight(abs(x)) & is_positive_normal(y);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x, V y) {
    return rounded_product(f32_log(table, y), x);
  }
};

struct F32WeightedLog1p : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_moderate_weight(abs(x)) & (y > -1.0) & (abs(y) >= 0x1p-36) & (y < 0x1p125);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x, V y) {
    return rounded_product(f32_log1p(table, y), x);
  }
};

}  // namespace ndfn::math::information
