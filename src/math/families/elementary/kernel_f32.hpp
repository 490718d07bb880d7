// The f32 regions of the logarithms, the inverse functions, tanh and the roots.
//
//   log, log2, log10, log1p   core/f32/log.hpp
//   acosh                     log(x + sqrt(x^2 - 1)), whose argument is kept in two parts
//   tanh                      a small table
//   atan, asinh               a small table, and beyond it two terms in 1 / x
//   atan2                     a short table in the ratio of the coordinates
//   asin, acos, atanh         core/f32/edge.hpp
//   rsqrt                     1 / sqrt(x), and a step of Newton's method
//   cbrt, rcbrt               a small table of x / 8^q
#pragma once

#include "math/core/f32/edge.hpp"
#include "math/core/f32/log.hpp"
#include "math/core/f32/piecewise.hpp"
#include "math/core/f32/reciprocal.hpp"
#include "math/core/regions.hpp"

namespace ndfn::math::elementary {

// A base of 0 stands for e.
template <int Base>
struct F32Log : UsesF32Log, CoversPositiveNormal {
  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const auto [high, low] = f32_log(table, x);
    if constexpr (Base == 0) return high + low;
    constexpr double of_e = Base == 2 ? constants::log2e_high : constants::log10e_high;
    return mul_add(high, of_e, mul_add(low, of_e, high * lost_in_float(of_e)));
  }
};

struct F32LogOfOnePlus : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x > -1.0) & (x < 0x1p125);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    return copysign(rounded<Grade::full>(f32_log1p(table, x)), x);
  }
};

// 1 - tanh(12) is under 2^-33, so the result has become 1.
struct F32TanhPieces {
  static constexpr F32Grid grid{1, 1, 3};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 1;
  static constexpr double saturated = 12;
  static LongDouble value(LongDouble x) { return std::tanh(x); }
};

struct F32AtanPieces {
  static constexpr F32Grid grid{0.5, 0.5, 2};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 1.5;
  static LongDouble value(LongDouble x) { return std::atan(x); }
};

// atan(x) = pi / 2 - t + t^3 / 3 - ..., with t = 1 / x (DLMF 4.24.4). The next term is under 2^-37.
struct F32FarArctangent {
  static constexpr double first = 127;
  static constexpr double last = infinity;

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* /*table*/, V x) {
    constexpr double right_angle = constants::pi_high / 2;
    const V t = 1.0 / at_most(x, 0x1p30);  // The bound keeps t^2 normal.
    const V small = mul_add(t, mul_sub(t * t, 1.0 / 3, 1.0), lost_in_float(right_angle));
    return right_angle + small;
  }
};

struct F32OctantPieces {
  static constexpr F32Grid grid{1, 1, 3, short_table_rows};
  static constexpr std::size_t degree = 5;
  static LongDouble value(LongDouble t) { return std::atan(t) / t; }
};

// The angle is n pi / 2 + atan(t + d) or n pi / 2 - atan(t + d), where t + d is the shorter
// coordinate over the longer, and d is what t lost in rounding.
struct F32PolarAngle : UsesF32Pieces<F32OctantPieces> {
  // The ratio is 0 or over 2^-100, which is a safe factor.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y, V x) {
    const V size = abs(x) + abs(y);
    const V shorter = lesser_of(abs(x), abs(y));
    return (size > 0.0) & (size < 0x1p40) & ((shorter >= 0x1p-60) | (shorter == 0.0));
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V y, V x) {
    constexpr double right_angle = constants::pi_high / 2;
    const V shorter = lesser_of(abs(x), abs(y));
    const V longer = greater_of(abs(x), abs(y));
    const V t = at_most(shorter / longer, 1 - 0x1p-24);  // The table ends under 1.
    const V d = residual(t, longer, shorter) * guessed_reciprocal(longer);
    const Extended<V> f = look_up(table, t);
    // This line in f = atan(t) / t is within 0.06 of atan'(t).
    const V derivative = mul_sub(f.high, 2.375, 1.375);

    const Mask<V> is_steep = abs(y) > abs(x);
    const V n = select(is_steep, V(1.0), 1.0 - copysign(V(1.0), x));
    const V sign = select(is_steep, -x, x);
    const V small = negate_by(mul_add(f.low, t, d * derivative), sign);
    const auto [high, low] = plus_product(n * right_angle, f.high, negate_by(t, sign),
                                          mul_add(n, lost_in_float(right_angle), small));
    return copysign(high + low, y);
  }
};

struct F32AsinhPieces {
  static constexpr F32Grid grid{1, 1, 2};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 3;
  static LongDouble value(LongDouble x) { return std::asinh(x); }
};

// asinh(x) = log(2 x) + 1 / (4 x^2) - ... (DLMF 4.38.2). The next term is under 2^-35, and the
// bound keeps 4 x^2 finite.
struct F32FarAreaSine : UsesF32Log {
  static constexpr double first = 254;
  static constexpr double last = 0x1p60;

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V twice = x + x;
    const auto [high, low] = f32_log(table, twice);
    return high + (low + rough_reciprocal(twice * twice));
  }
};

// With t = x - 1, x^2 - 1 = t^2 + 2 t. The bound on x keeps that finite.
struct F32AreaCosine : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= 1.0) & (x < 0x1p60);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V t = x - 1.0;
    const V twice_t = t + t;
    const V radicand = mul_add(t, t, twice_t);
    const V root = sqrt(radicand);
    const V defect = residual(root, root, radicand) + mul_add(t, t, twice_t - radicand);
    const auto [high, low] = ordered_sum(x, root);
    const V small = mul_add(defect, guessed_reciprocal(root + root), low);
    return rounded<Grade::full>(f32_log(table, high, small));
  }
};

struct F32AtanhPieces : DistancePieces {
  static LongDouble value(LongDouble d) { return std::atanh(1 - d) / odd_divisor(d); }
};

struct F32AsinPieces : DistancePieces {
  static LongDouble value(LongDouble d) { return std::asin(1 - d) / odd_divisor(d); }
};

struct F32AcosPieces : DistancePieces {
  static LongDouble value(LongDouble d) { return std::acos(1 - d); }
};

struct F32Arccosine : F32ByDistance<F32AcosPieces> {
  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V d = at_most(1.0 - abs(x), greatest_f32_distance);
    const auto [high, tabled_low] = look_up(table, d);
    // The distance is rounded only for |x| < 1/2, where the derivative in it is near 1.
    const V low = tabled_low + ((1.0 - d) - abs(x));
    const Extended<V> mirrored = ordered_sum(V(constants::pi_high), -high);
    const V small = mirrored.low + lost_in_float(constants::pi_high);
    return select(x < 0.0, mirrored.high + (small - low), high + low);
  }
};

template <bool Reciprocal>
struct F32CbrtPieces {
  static constexpr F32Grid grid{0, 1, 3};
  static constexpr std::size_t degree = 5;
  static LongDouble value(LongDouble x) { return Reciprocal ? 1 / std::cbrt(x) : std::cbrt(x); }
};

template <bool Reciprocal>
struct F32CubeRoot : UsesF32Pieces<F32CbrtPieces<Reciprocal>> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_positive_normal(abs(x));
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const auto size = bits_of(abs(x));
    // With |x| in [2^e, 2^(e + 1)), q = floor(e / 3) is the whole number nearest to (e - 1) / 3.
    const V e_minus_1 = V::from_bits((size >> 23) | bits_of(V(0x1p23))) - (0x1p23 + 128);
    const auto q = bits_of(mul_add(e_minus_1, 1.0 / 3, f32_rounding_shift)) << 23;
    const V root = F32CubeRoot::value_at(table, V::from_bits(size - q - (q + q)));
    return negate_by(V::from_bits(Reciprocal ? bits_of(root) - q : bits_of(root) + q), x);
  }
};

// With h = 1 - x guess^2, the result is guess (1 + h / 2).
struct F32ReciprocalRoot : CoversPositiveNormal {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V guess = 1.0 / sqrt(x);
    const Extended<V> root = exact_product(x, guess);
    const V h = neg_mul_add(root.low, guess, neg_mul_add(root.high, guess, 1.0));
    return mul_add(0.5 * guess, h, guess);
  }
};

}  // namespace ndfn::math::elementary
