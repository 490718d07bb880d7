// pow, and its derivative in the base.
//
//   x normal   exp(y log |x|), with the logarithm and the product in two parts. A negative x needs
//              a whole y, whose parity gives the sign
//   x = 0      0, 1 or inf by the sign of y
//
// The f32 region is the first of these, where the result is surely normal. It ends at |y| = 16,
// as y multiplies the logarithm's error.
// The careful path takes subnormal and infinite x, and |y| >= 2^51.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/f32/exp.hpp"
#include "math/core/f32/log.hpp"
#include "math/core/log.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::elementary {

// Both of these are for |y| < 2^51, which is as far as rounding_shift works.
template <Lanes V>
NDFN_LANE Mask<V> is_whole_exponent(V y) {
  return (y + rounding_shift) - rounding_shift == y;
}

template <Lanes V>
NDFN_LANE V with_sign_of_power(V size, V x, V whole_y) {
  return negate_if_odd(size, bits_of(whole_y + rounding_shift) & (bits_of(x) >> 63));
}

struct PowerOfNormal {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_positive_normal(abs(x)) & (abs(y) < 0x1p51) & ((x > 0.0) | is_whole_exponent(y));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    return with_sign_of_power(exp_of_any<G>(product_of<G>(extended_log<G>(abs(x)), y)), x, y);
  }
};

struct PowerOfZero {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (x == 0.0) & (abs(y) < 0x1p51);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V size = select(y > 0.0, V(0.0), select(y < 0.0, V(infinity), V(1.0)));
    return select(is_whole_exponent(y), with_sign_of_power(size, x, y), size);
  }
};

struct F32Power : UsesF32Log {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    // A bound on |log2(x^y)|. Normal floats begin at 2^-126.
    const V most_octaves = mul_add(abs(exponent_of(abs(x))), abs(y), abs(y));
    const Mask<V> is_real = (x > 0.0) | ((y + f32_rounding_shift) - f32_rounding_shift == y);
    return is_positive_normal(abs(x)) & (abs(y) <= 16.0) & (most_octaves <= 125.0) & is_real;
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x, V y) {
    const Extended<V> logarithm = f32_log(table, abs(x));
    const auto [high, low] = product_of<Grade::full>(ordered_sum(logarithm.high, logarithm.low), y);
    return negate_if_odd(f32_exp(high, low).value(),
                         bits_of(y + f32_rounding_shift) & (bits_of(x) >> 31));
  }
};

// y x^y / x. It declines a lane whose steps leave the normal range, since the result may not.
struct DerivativeOfPower : PowerOfNormal {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V power = PowerOfNormal::evaluate<G>(x, y);
    const V lowered = power / x;
    const Mask<V> safe = is_positive_normal(abs(power)) & is_positive_normal(abs(lowered));
    return select(safe, y * lowered, V(not_a_number));
  }
};

struct Pow : TakesNan<WithF32<F32Power, Kernel<2, PowerOfNormal, PowerOfZero>>> {};
struct PowDerivative : TakesNan<Kernel<2, DerivativeOfPower>> {};

}  // namespace ndfn::math::elementary
