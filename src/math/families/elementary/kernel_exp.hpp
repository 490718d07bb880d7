// exp, exp2, exp10 and expm1, by the method of core/exp.hpp.
//
//   a normal result   one multiplication by 2^k
//   beyond            two, which give subnormal numbers, 0 and inf; exp10 always takes these
#pragma once

#include "math/core/exp.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32.hpp"

namespace ndfn::math::elementary {

struct ModerateExp : CoversSizeUpTo<moderate_exponent> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exp_of_moderate<G>(x);
  }
};

struct AnyExp : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exp_of_any<G>(x);
  }
};

// 2^x = 2^k 2^r, with k whole and |r| <= 1/2. Up to |x| = 1022, 2^k is a normal number, and from
// 1100 on the result is 0 or inf.
template <bool Moderate>
struct BinaryExp {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) <= (Moderate ? 1022.0 : infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V bounded = Moderate ? x : copysign(at_most(abs(x), 1100), x);
    const V shifted = bounded + exponent_shift;
    const V r = bounded - (shifted - exponent_shift);
    const V fraction = mul_add(r, polynomial<G, fits::exp2_series>(r), 1.0);
    return Moderate ? fraction * power_of_two(shifted) : scale_in_two_steps(fraction, shifted);
  }
};

struct DecimalExp : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exp_of_any<G>(product_of<G>(Extended<V>{constants::ln10_high, constants::ln10_low}, x));
  }
};

struct ModerateExpm1 {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x <= moderate_exponent;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return copysign(expm1_of<G>(x), x);
  }
};

struct LargeExpm1 : CoversAbove<moderate_exponent> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exp_of_any<G>(x);
  }
};

struct Exp : WithF32<F32NaturalExp, Kernel<1, ModerateExp, AnyExp>> {};
struct Exp2 : WithF32<F32BinaryExp, Kernel<1, BinaryExp<true>, BinaryExp<false>>> {};
struct Exp10 : WithF32<F32DecimalExp, Kernel<1, DecimalExp>> {};
// e^89 is over 2^128, where floats end.
struct Expm1 : WithF32<WithLimits<F32Expm1, 89>, Kernel<1, ModerateExpm1, LargeExpm1>> {};

}  // namespace ndfn::math::elementary
