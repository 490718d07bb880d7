// The family's f32 regions, but for those in kernel_trig.hpp, kernel_pow.hpp and kernel_hypot.hpp.
//
//   exp, exp2, exp10          core/f32/exp.hpp, while the result is normal
//   expm1, sinh, cosh         the same reduction, and the series of the double kernels
//   log, log2, log10, log1p   core/f32/log.hpp
//   acosh                     log(x + sqrt(x^2 - 1)), whose argument is kept in two parts
//   tanh, atan, asinh         a small table
//   asin, acos, atanh         core/f32/edge.hpp
//   rsqrt                     1 / sqrt(x), and a step of Newton's method
//   cbrt                      a small table of x / 8^q
#pragma once

#include "math/core/f32/edge.hpp"
#include "math/core/f32/exp.hpp"
#include "math/core/f32/log.hpp"
#include "math/core/f32/piecewise.hpp"
#include "math/core/f32/reciprocal.hpp"
#include "math/core/regions.hpp"

namespace ndfn::math::elementary {

struct F32NaturalExp : CoversSizeUpTo<f32_exponent> {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return f32_exp(x).value();
  }
};

// Normal floats begin at 2^-126, which is below 2^-125 and 10^-37.
struct F32BinaryExp : CoversSizeUpTo<125> {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V shifted = x + f32_exponent_shift;
    const V fraction = x - (shifted - f32_exponent_shift);
    const Extended<V> r = f32_product(fraction, constants::ln2_high + constants::ln2_low);
    return f32_exp(F32Exponent<V>{shifted, r}).value();
  }
};

struct F32DecimalExp : CoversSizeUpTo<37> {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const auto [high, low] = f32_product(x, constants::ln10_high);
    return f32_exp(high, low).value();
  }
};

// Adds the sizes from which the function has become Region::limit(x).
template <class Region, int Size>
struct WithLimits {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Region::covers(x) | (abs(x) >= Size);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    // Beyond its range the region could make subnormal numbers, which are slow.
    const Mask<V> is_beyond = abs(x) >= Size;
    return select(is_beyond, Region::limit(x), Region::evaluate(select(is_beyond, V(0.0), x)));
  }
};

// e^x - 1 = (2^k - 1) + 2^k (e^r - 1), for x = k log(2) + r.
struct F32Expm1 : CoversSizeUpTo<f32_exponent> {
  template <Lanes V>
  static NDFN_LANE V limit(V x) {
    return at_least(x * infinity, -1);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    constexpr double saturated = -20;  // e^-20 < 2^-28, so the result has become -1
    const auto [shifted, r] = reduce_f32_exponent(at_least(x, saturated));
    const V scale = V::from_bits(bits_of(shifted) << 23);
    const V sum = r.high + r.low;
    const V rest = mul_add(sum * sum, polynomial<Grade::single, fits::expm1_series>(sum), r.low);
    const Extended<V> f0 = ordered_sum(scale, V(-1.0));  // exact for a scale over 2^-25
    const auto [high, low] = plus_product(f0.high, scale, r.high, mul_add(scale, rest, f0.low));
    return copysign(high + low, x);
  }
};

// f(k log(2) + r) = f0 cosh(r) + f1 sinh(r), as in kernel_hyperbolic.hpp.
template <bool Odd>
struct F32Hyperbolic : CoversSizeUpTo<f32_exponent> {
  template <Lanes V>
  static NDFN_LANE V limit(V x) {
    return Odd ? x * infinity : V(infinity);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const auto [shifted, r] = reduce_f32_exponent(abs(x));
    const auto power = bits_of(shifted) << 23;
    const V u = V::from_bits(power - (1U << 23));    // 2^k / 2
    const V v = V::from_bits((253U << 23) - power);  // 2^-k / 2
    const Extended<V> f0 = ordered_sum(u, Odd ? -v : v);
    const V f1 = Odd ? u + v : u - v;

    const V sum = r.high + r.low;
    const V z = sum * sum;
    const V even = z * polynomial<Grade::single, fits::cosh_series>(z);
    const V odd = mul_add(sum * z, polynomial<Grade::single, fits::sinh_series>(z), r.low);
    const V rest = mul_add(f0.high, even, mul_add(f1, odd, f0.low));
    const V value = rounded<Grade::full>(plus_product(f0.high, f1, r.high, rest));
    return Odd ? negate_by(value, x) : value;
  }
};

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

struct F32AsinhPieces {
  static constexpr F32Grid grid{1, 1, 2};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 3;
  static LongDouble value(LongDouble x) { return std::asinh(x); }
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

struct F32CbrtPieces {
  static constexpr F32Grid grid{0, 1, 3};
  static constexpr std::size_t degree = 5;
  static LongDouble value(LongDouble x) { return std::cbrt(x); }
};

struct F32CubeRoot : UsesF32Pieces<F32CbrtPieces> {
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
    const V root = value_at(table, V::from_bits(size - q - (q + q)));
    return negate_by(V::from_bits(bits_of(root) + q), x);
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
