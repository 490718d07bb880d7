// The f32 regions of the exponentials and their relatives.
//
//   exp, exp2, exp10    core/f32/exp.hpp, and kernel_any_power.hpp where the result is not normal
//   expm1, sinh, cosh   the same reduction, and the series of the double kernels
#pragma once

#include "math/core/f32/exp.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_any_power.hpp"

namespace ndfn::math::elementary {

// For each base, a power is a normal float while the exponent's size is up to `normal`. From
// `saturated` on it is beyond 2^151 or 2^-151, and so rounds to inf or 0.
struct F32NaturalBase {
  static constexpr double normal = f32_exponent;
  static constexpr double saturated = 105;

  template <Lanes V>
  static NDFN_LANE F32Exponent<V> reduce(V x) {
    return reduce_f32_exponent(x);
  }
};

struct F32BinaryBase {
  static constexpr double normal = 125;
  static constexpr double saturated = 152;

  template <Lanes V>
  static NDFN_LANE F32Exponent<V> reduce(V x) {
    const V shifted = x + f32_exponent_shift;
    const V fraction = x - (shifted - f32_exponent_shift);
    return {shifted, f32_product(fraction, constants::ln2_high + constants::ln2_low)};
  }
};

struct F32DecimalBase {
  static constexpr double normal = 37;
  static constexpr double saturated = 46;

  template <Lanes V>
  static NDFN_LANE F32Exponent<V> reduce(V x) {
    const auto [high, low] = f32_product(x, constants::ln10_high);
    return reduce_f32_exponent(high, low);
  }
};

// The two endings give a normal result the same bits.
template <class Base>
struct F32Exponential : CoversNumbers {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    if (!any(abs(x) > Base::normal)) return f32_exp(Base::reduce(x)).value();
    const F32Exponent<V> reduced = Base::reduce(within(x, Base::saturated));
    const V u = rounded<Grade::full>(f32_exp(reduced).unscaled());
    return times_any_power(u, reduced.shifted, f32_exponent_shift);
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
    if (!any(abs(x) >= Size)) return Region::evaluate(x);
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

}  // namespace ndfn::math::elementary
