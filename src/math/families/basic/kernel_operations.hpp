// The operators of formulas, and the functions that only round, compare or choose.
// A condition gives 1 or 0. As an argument, any number but zero and NaN is true.
#pragma once

#include <numbers>

#include "math/families/basic/missing_bits.hpp"
#include "math/kernel/kernel.hpp"
#include "math/lanes/in_order.hpp"

namespace ndfn::math::basic {

template <Lanes V>
NDFN_LANE Mask<V> is_true(V a) {
  return abs(a) > 0.0;
}

template <Lanes V>
NDFN_LANE V truth(Mask<V> mask) {
  return select(mask, V(1.0), V(0.0));
}

template <Lanes V>
NDFN_LANE V toward_zero(V a) {
  return copysign(floor(abs(a)), a);
}

// Lanes compare only numbers, so the bits that differ are folded into the low end of one.
template <Lanes V>
NDFN_LANE Mask<V> is_missing(V a) {
  const auto difference = bits_of(a) ^ missing_bits;
  const auto folded = (difference >> 32) | (difference & 0xffffffffU);
  return V::from_bits(folded | bits_of(V(1.0))) == 1.0;
}

// The formula is over as many of a, b and c as the arity says.
#define NDFN_OPERATION(Name, arity, formula)                                                   \
  struct Name : TotalKernel<arity, Name> {                                                     \
    template <Lanes V>                                                                         \
    static NDFN_LANE V evaluate(V a, [[maybe_unused]] V b = 0.0, [[maybe_unused]] V c = 0.0) { \
      return formula;                                                                          \
    }                                                                                          \
  }

// clang-format off
NDFN_OPERATION(Negate, 1, -a);
NDFN_OPERATION(Add, 2, sum_in_order(a, b));
NDFN_OPERATION(Subtract, 2, a - b);
NDFN_OPERATION(Multiply, 2, product_in_order(a, b));
NDFN_OPERATION(Divide, 2, a / b);

NDFN_OPERATION(Less, 2, truth<V>(a < b));
NDFN_OPERATION(LessOrEqual, 2, truth<V>(a <= b));
NDFN_OPERATION(Equal, 2, truth<V>(a == b));
NDFN_OPERATION(Unequal, 2, truth<V>(!(a == b)));
NDFN_OPERATION(And, 2, truth<V>(is_true(a) & is_true(b)));
NDFN_OPERATION(Or, 2, truth<V>(is_true(a) | is_true(b)));
NDFN_OPERATION(Not, 1, truth<V>(!is_true(a)));
NDFN_OPERATION(IsNan, 1, truth<V>(is_nan(a)));
NDFN_OPERATION(IsInf, 1, truth<V>(abs(a) == infinity));
NDFN_OPERATION(IsFinite, 1, truth<V>(abs(a) < infinity));
NDFN_OPERATION(IsMissing, 1, truth<V>(is_missing(a)));

NDFN_OPERATION(Where, 3, select(is_true(a), b, c));
NDFN_OPERATION(Coalesce, 2, select(is_nan(a), b, a));
NDFN_OPERATION(Min, 2, select((a <= b) | is_nan(a), a, b));
NDFN_OPERATION(Max, 2, select((a >= b) | is_nan(a), a, b));
NDFN_OPERATION(Clip, 3, Min::evaluate(Max::evaluate(a, b), c));

NDFN_OPERATION(Abs, 1, abs(a));
NDFN_OPERATION(Sign, 1, select(is_true(a), copysign(V(1.0), a), abs(a)));
NDFN_OPERATION(CopySign, 2, copysign(a, b));
NDFN_OPERATION(Floor, 1, floor(a));
NDFN_OPERATION(Ceil, 1, -floor(-a));
NDFN_OPERATION(Trunc, 1, toward_zero(a));
NDFN_OPERATION(Rint, 1, rint(a));
// The largest double under 1/2, since adding 1/2 itself would round that one up.
NDFN_OPERATION(Round, 1, toward_zero(a + copysign(V(0.5 - 0x1p-54), a)));
NDFN_OPERATION(Fdim, 2, select(a <= b, V(0.0), a - b));
NDFN_OPERATION(Saturate, 1, select(a > 0.0, at_most(a, 1), V(0.0)));
NDFN_OPERATION(SignBit, 1, truth<V>(copysign(V(1.0), a) < 0.0));
NDFN_OPERATION(Radians, 1, a * (std::numbers::pi / 180));
NDFN_OPERATION(Degrees, 1, a * (180 / std::numbers::pi));

NDFN_OPERATION(Identity, 1, a);
NDFN_OPERATION(Zero, 1, ((void)a, V(0.0)));
NDFN_OPERATION(AngleOfReal, 1, select(is_nan(a), a, SignBit::evaluate(a) * std::numbers::pi));
// clang-format on

#undef NDFN_OPERATION

// The regions below are exact only with a fused multiply-add, so the baseline instruction set takes
// no lane.

struct FusedProduct {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*x*/, V /*y*/, V /*z*/) {
    return V(V::fused ? 1.0 : 0.0) == 1.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z) {
    return mul_add(x, y, z);
  }
};

// The remainder of x / y, for a quotient under 2^52, whose whole part is exact. It has the sign of
// y if `Floored`, as Python's % does, and otherwise that of x.
template <bool Floored>
struct SmallQuotient {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return abs(x) < abs(y) * (V::fused ? 0x1p52 : 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    // The rounded quotient is right or one too large, and either way the difference is exact.
    const V difference = mul_add(-floor(abs(x / y)), abs(y), abs(x));
    const V rest = copysign(select(difference < 0.0, difference + abs(y), difference), x);
    if constexpr (!Floored) return rest;
    return copysign(select(rest * copysign(V(1.0), y) < 0.0, rest + y, rest), y);
  }
};

// A quotient that was rounded to the wrong side leaves more than half of y. A tie is not rounded.
struct NearestQuotient : SmallQuotient<false> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V rest = neg_mul_add(rint(x / y), y, x);
    return select(2.0 * abs(rest) <= abs(y), select(rest == 0.0, x * 0.0, rest), V(not_a_number));
  }
};

// x less its remainder is a multiple of y, and two roundings move that quotient by under 1/4.
struct FlooredQuotient {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return abs(x) < abs(y) * (V::fused ? 0x1p50 : 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V rest = SmallQuotient<false>::evaluate<G>(x, y);
    const V truncated = rint((x - rest) / y);
    return copysign(select(negate_by(rest, y) < 0.0, truncated - 1.0, truncated), x / y);
  }
};

struct FloorDivide : Kernel<2, FlooredQuotient> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    const V signed_x = negate_by(x, y);
    return Edges<V>()
        .at(abs(y) == infinity, select(signed_x < 0.0, V(-1.0), copysign(V(0.0), signed_x)))
        .undefined(abs(x) == infinity)
        .at(y == 0.0, select(x == 0.0, V(not_a_number), copysign(V(infinity), signed_x)));
  }
};

struct Fma : Kernel<3, FusedProduct> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z) {
    return Edges<V>().undefined(((abs(x) == infinity) | (abs(y) == infinity)) & is_nan(x * y + z));
  }
};

template <class Region, bool Floored>
struct RestOfDivision : Kernel<2, Region> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    const V far = Floored ? copysign(select(negate_by(x, y) < 0.0, y, x), y) : x;
    return Edges<V>().at(abs(y) == infinity, far).undefined((y == 0.0) | (abs(x) == infinity));
  }
};

struct Fmod : RestOfDivision<SmallQuotient<false>, false> {};
struct Remainder : RestOfDivision<NearestQuotient, false> {};
struct Modulo : RestOfDivision<SmallQuotient<true>, true> {};

}  // namespace ndfn::math::basic
