// pow, and its derivative in the base.
//
//   x normal   exp(y log |x|), with the logarithm and the product in two parts. A negative x needs
//              a whole y, whose parity gives the sign
//
// The f32 region does the same where the result is surely normal. It ends at |y| = 16, as y
// multiplies the logarithm's error. The careful path takes subnormal x, and finite |y| >= 2^51.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/f32/exp.hpp"
#include "math/core/f32/log.hpp"
#include "math/core/log.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/elementary/kernel_exp.hpp"
#include "math/kernel/adapted_regions.hpp"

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
    return with_sign_of_power(exp_of_sum<G>(product_of<G>(extended_log<G>(abs(x)), y)), x, y);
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
struct DerivativeOfPower {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return PowerOfNormal::covers(x, y) & (abs(y) > 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V power = PowerOfNormal::evaluate<G>(x, y);
    const V lowered = power / x;
    const Mask<V> safe = is_positive_normal(abs(power)) & is_positive_normal(abs(lowered));
    return select(safe, y * lowered, V(not_a_number));
  }
};

// y e^((y - 1) log |x|), with the sign of x^(y - 1), for the lanes that the last region declines.
// The bound keeps y a factor that times_exp can scale to 0 or inf.
struct ExtremeDerivativeOfPower {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return PowerOfNormal::covers(x, y) & (abs(y) > 0x1p-900);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const Extended<V> logarithm = extended_log<G>(abs(x));
    const Extended<V> lowered = exact_sum(y, V(-1.0));
    const auto [high, low] = product_of<G>(logarithm, lowered.high);
    const Extended<V> exponent{high, mul_add(logarithm.high, lowered.low, low)};
    return with_sign_of_power(times_exp<G>(y, exponent), x, lowered.high);
  }
};

// x^y where x is 0 or infinite, or y is infinite. It is wrong for y = 0 and for NaN.
template <Lanes V>
NDFN_LANE V limit_of_power(V x, V y) {
  const V size = select(negate_by(abs(x) - 1.0, y) > 0.0, V(infinity), V(0.0));
  const Mask<V> is_odd = abs(neg_mul_add(rint(0.5 * y), 2.0, y)) == 1.0;
  return select(abs(x) == 1.0, V(1.0), select(is_odd, copysign(size, x), size));
}

template <Lanes V>
NDFN_LANE Mask<V> has_no_power(V x, V y) {
  return is_nan(x) | is_nan(y) | ((x < 0.0) & (x > -infinity) & (abs(y - rint(y)) > 0.0));
}

struct Pow : TakesNan<WithF32<F32Power, Kernel<2, PowerOfNormal>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    return Edges<V>()
        .at((x == 0.0) | (abs(x) == infinity) | (abs(y) == infinity), limit_of_power(x, y))
        .undefined(has_no_power(x, y))
        .at((y == 0.0) | (x == 1.0), 1.0);
  }
};

struct PowDerivative
    : TakesNan<Kernel<2, DerivativeOfPower, AtFullGrade<ExtremeDerivativeOfPower>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    const V lowered = select(y == 1.0, V(1.0), limit_of_power(x, y - 1.0));
    const Mask<V> is_x_limit = (x == 0.0) | (abs(x) == infinity);
    return Edges<V>()
        .at(abs(y) == infinity, select(lowered == 0.0, V(0.0), negate_by(y, x)))
        .at(is_x_limit, y * lowered)
        .undefined(has_no_power(x, y) | (is_x_limit & is_nan(y * lowered)))
        .at(y == 0.0, 0.0);
  }
};

}  // namespace ndfn::math::elementary
