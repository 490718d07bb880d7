// The product, the quotient and the square root, with a small error in each part. What overflows on
// the way, and the infinities, are left to the careful path.
#pragma once

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/kernel/complex_kernel.hpp"

namespace ndfn::math::complex_elementary {

template <Lanes V>
NDFN_LANE Mask<V> is_infinite(V x, V y) {
  return (abs(x) == infinity) | (abs(y) == infinity);
}

// In Annex G of the C standard, a NaN part gives NaN unless the other is infinite or zero. Only
// some functions keep a zero imaginary part, as that of a NaN which was made complex.
template <class K, bool KeepsRealAxis = false>
struct ByAnnexG : K {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y) {
    if constexpr (KeepsRealAxis) found = found.at(is_nan(x) & (y == 0.0), not_a_number, y);
    return found.unless(is_infinite(x, y) | (x == 0.0));
  }

  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V a, V b, V c, V d) {
    return found.unless(is_infinite(a, b) | is_infinite(c, d));
  }
};

// Whether a part is zero, or so large that its products with others do not underflow.
template <Lanes V>
NDFN_LANE Mask<V> is_ordinary(V part) {
  return (abs(part) > 0x1p-400) | (part == 0.0);
}

// a b + c d, within an ULP however much it cancels. The errors are subtracted, which keeps the sign
// of a zero.
template <Lanes V>
NDFN_LANE V sum_of_products(V a, V b, V c, V d) {
  const V first = a * b;
  const V second = c * d;
  const Extended<V> sum = exact_sum(first, second);
  return sum.high - ((residual(a, b, first) + residual(c, d, second)) - sum.low);
}

// The power of two that brings a normal number under 2^1023 into [1, 2).
template <Lanes V>
NDFN_LANE V unit_scale(V size) {
  constexpr std::uint64_t exponent_field = std::uint64_t{0x7ff} << 52;
  return V::from_bits(typename V::Bits(2 * bits_of_one) - (bits_of(size) & exponent_field));
}

template <Lanes V>
NDFN_LANE V larger_part(V x, V y) {
  return greater_of(abs(x), abs(y));
}

template <Lanes V>
NDFN_LANE Mask<V> is_scalable(V x, V y) {
  return (abs(x) + abs(y) > 0x1p-1000) & (abs(x) + abs(y) < 0x1p1000);
}

struct FiniteProduct {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V c, V d) {
    return (abs(a) + abs(b)) * (abs(c) + abs(d)) < 0x1p1020;
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V a, V b, V c, V d) {
    return {sum_of_products(a, c, -b, d), sum_of_products(a, d, b, c)};
  }
};

// (a + ib) (c - id) / (c^2 + d^2), with both numbers scaled to about 1.
struct ScaledQuotient {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V c, V d) {
    return (is_scalable(a, b) | (abs(a) + abs(b) == 0.0)) & is_scalable(c, d);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V a, V b, V c, V d) {
    const V top_scale = unit_scale(at_least(larger_part(a, b), 0x1p-1002));
    const V bottom_scale = unit_scale(larger_part(c, d));
    const Complex<V> top = Complex<V>{a, b} * top_scale;
    const Complex<V> bottom = Complex<V>{c, d} * bottom_scale;
    const V squared = sum_of_products(bottom.re, bottom.re, bottom.im, bottom.im);
    const V scale = bottom_scale / top_scale;
    const V re = sum_of_products(top.re, bottom.re, top.im, bottom.im);
    const V im = sum_of_products(top.im, bottom.re, -top.re, bottom.im);
    // A part that has underflowed matters only if the scale brings it back.
    const Mask<V> is_kept = (scale <= 1.0) | (lesser_of(abs(re), abs(im)) > 0x1p-900) |
                            (is_ordinary(a) & is_ordinary(b) & is_ordinary(c) & is_ordinary(d) &
                             (top_scale * bottom_scale > 0x1p-100));
    const Mask<V> is_right = is_kept & ((scale >= 0x1p-1000) | (abs(a) + abs(b) == 0.0));
    return {re / squared * select(is_right, decline_infinite(scale), V(not_a_number)),
            im / squared * scale};
  }
};

// The larger part is t = sqrt((|z| + |x|) / 2), and the smaller |y| / (2 t).
struct ScaledRoot {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_scalable(x, y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const V size = larger_part(x, y);
    const V scale =
        select(size > 0x1p400, V(0x1p-600), select(size < 0x1p-400, V(0x1p600), V(1.0)));
    const V modulus = sqrt(norm(Complex<V>{x, y} * scale));
    const V larger = sqrt(0.5 * (modulus / scale + abs(x)));
    const V smaller = abs(y) / (larger + larger);
    return {select(x < 0.0, smaller, larger), copysign(select(x < 0.0, larger, smaller), y)};
  }
};

struct Product : ByAnnexG<ComplexKernel<4, FiniteProduct>> {};
struct Quotient : ByAnnexG<ComplexKernel<4, ScaledQuotient>> {};

struct Sqrt : ComplexKernel<2, ScaledRoot> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y) {
    return found.unless(is_infinite(x, y)).at(abs(x) + abs(y) == 0.0, 0.0, y);
  }
};

}  // namespace ndfn::math::complex_elementary
