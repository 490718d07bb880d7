// The Box-Cox transform, its inverse, and derivatives of both. The logarithm is in two parts, since
// the exponential multiplies its error by up to 700.
//
//   boxcox       expm1(lmbda log(x)) / lmbda, or log(x) where the product is under 2^-60
//                x^lmbda / lmbda where it is over 708, as a product that does not overflow early
//   inv_boxcox   exp(log1p(lmbda y) / lmbda), or exp(y) likewise
//
// boxcox1p takes the logarithm of 1 + x, and inv_boxcox1p ends with expm1.
// The careful path takes extreme lmbda, and subnormal x.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/elementary/kernel_exp.hpp"
#include "math/families/information/kernel_exprel.hpp"
#include "math/families/information/kernel_f32.hpp"

namespace ndfn::math::information {

// Under this size of t, expm1(t) / t and log1p(t) / t are within 2^-60 of 1.
inline constexpr double negligible_product = 0x1p-60;

// As |log(x)| < 2^10, the bound on lmbda keeps their product t finite.
struct PowerTransform {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V lmbda) {
    return is_positive_normal(x) & (abs(lmbda) < 0x1p900);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V lmbda) {
    return of_logarithm<G>(extended_log<G>(x), lmbda, covers(x, lmbda));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V of_logarithm(Extended<V> logarithm, V lmbda, Mask<V> covered) {
    const Extended<V> t = product_of<G>(logarithm, lmbda);
    const V value =
        select(abs(t.high) < negligible_product, logarithm.high, expm1_of<G>(t) / lmbda);
    if (!any((t.high > moderate_exponent) & covered)) return value;
    const V root = exp_of_any<G>(Extended<V>{0.5 * t.high, 0.5 * t.low});
    return select(t.high > moderate_exponent, root / lmbda * root, value);
  }
};

struct ShiftedPowerTransform {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V lmbda) {
    return suits_log1p(x) & (abs(lmbda) < 0x1p900);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V lmbda) {
    const Extended<V> base = exact_sum(V(1.0), x);
    const Extended<V> leading = extended_log<G>(base.high);
    return PowerTransform::of_logarithm<G>(
        exact_sum(leading.high, leading.low + base.low / base.high), lmbda, covers(x, lmbda));
  }
};

// log(x)^2 exprel'(lmbda log(x)).
struct TransformDerivativeInLmbda : PowerTransform {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V lmbda) {
    const V logarithm = log_of_normal<G>(x);
    const V t = lmbda * logarithm;
    const V derivative = logarithm * logarithm * exprel_derivative<G>(t);
    const Mask<V> is_far = abs(t) > exprel_derivative_limit;
    if (!any(is_far & covers(x, lmbda))) return derivative;
    return select(is_far, far_exprel_derivative<G>(logarithm, t), derivative);
  }
};

// With t = lmbda y: 1 + t, its logarithm, and that over lmbda.
template <Lanes V>
struct InverseExponent {
  V t;
  V base;
  V logarithm;
  Extended<V> exponent;
};

template <Grade G, Lanes V>
NDFN_LANE InverseExponent<V> inverse_exponent(V y, V lmbda) {
  const Extended<V> t = exact_product(lmbda, y);
  const Extended<V> sum = exact_sum(V(1.0), t.high);
  const Extended<V> base = ordered_sum(sum.high, sum.low + t.low);
  const Extended<V> leading = extended_log<G>(base.high);
  const Extended<V> logarithm = ordered_sum(leading.high, leading.low + base.low / base.high);
  return {t.high, base.high, logarithm.high,
          select_extended(abs(t.high) < negligible_product, Extended<V>{y, 0.0},
                          quotient_of<G>(logarithm, {lmbda, 0.0}))};
}

// (1 + lmbda y)^(1 / lmbda), or its derivative in y, which has the exponent 1 / lmbda - 1. The
// bounds keep lmbda y finite.
template <bool Derivative>
struct InverseTransform {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y, V lmbda) {
    return (abs(y) < 0x1p500) & (abs(lmbda) < 0x1p500) & (lmbda * y > -1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V y, V lmbda) {
    auto [t, base, logarithm, exponent] = inverse_exponent<G>(y, lmbda);
    return elementary::exp_of_sum<G>(
        Extended<V>{Derivative ? exponent.high - logarithm : exponent.high, exponent.low});
  }
};

struct ShiftedInverseTransform : InverseTransform<false> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V y, V lmbda) {
    const Extended<V> exponent = inverse_exponent<G>(y, lmbda).exponent;
    const V value = expm1_of<G>(exponent);
    if (!any(exponent.high > moderate_exponent)) return value;
    return select(exponent.high > moderate_exponent, exp_of_any<G>(exponent), value);
  }
};

// The function times g = (t / (1 + t) - log1p(t)) / lmbda^2. Above |t| = 2^-7 the difference loses
// under 9 bits. Below, g = y^2 (-1/2 + 2 t / 3 - 3 t^2 / 4 + ...), whose eighth term is under 2^-48
// of the first. The bounds keep g under 2^600, and over 2^-410 where the function is not near 1.
struct InverseDerivativeInLmbda {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y, V lmbda) {
    return (abs(y) < 0x1p200) & (abs(lmbda) < 0x1p200) & (lmbda * y > -1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V y, V lmbda) {
    auto [t, base, logarithm, exponent] = inverse_exponent<G>(y, lmbda);
    V series = -7.0 / 8;
    for (int k = 6; k > 0; --k) series = mul_add(series, t, (k % 2 == 0 ? k : -k) / (k + 1.0));
    const V closed = neg_mul_add(logarithm, base, t) / (base * (lmbda * lmbda));
    return times_exp<G>(select(abs(t) < 0x1p-7, y * series * y, closed), exponent);
  }
};

// lmbda log(x) is infinite at these edges, unless lmbda is 0 or x is 1. The base is x + Shift.
template <class Region, bool Derivative, int Shift = 0>
struct Transform : Kernel<2, Region> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V lmbda) {
    const V excess = x + (Shift - 1.0);  // It has the logarithm's sign.
    const V finite = Derivative ? 1.0 / lmbda / lmbda : -1.0 / lmbda;
    const V infinite = Derivative ? V(infinity) : copysign(V(infinity), excess);
    return Edges<V>()
        .at((x == -Shift) | (x == infinity) | (abs(lmbda) == infinity),
            select(excess == 0.0, V(0.0), select(excess * lmbda < 0.0, finite, infinite)))
        .undefined(x < -Shift);
  }
};

struct Boxcox : WithF32<F32PowerTransform, Transform<PowerTransform, false>> {};
struct Boxcox1p : Transform<ShiftedPowerTransform, false, 1> {};
struct BoxcoxLmbdaDerivative : Transform<TransformDerivativeInLmbda, true> {};

template <Lanes V>
NDFN_LANE Edges<V> edges_of_inverse(V y, V lmbda, V at_infinite_y, V at_infinite_lmbda) {
  const Mask<V> is_y_infinite = abs(y) == infinity;
  const Mask<V> is_lmbda_infinite = abs(lmbda) == infinity;
  return Edges<V>()
      .at(is_y_infinite, at_infinite_y)
      .at(is_lmbda_infinite, at_infinite_lmbda)
      .undefined((lmbda * y < -1.0) | (is_y_infinite & is_lmbda_infinite));
}

struct InvBoxcox : Kernel<2, InverseTransform<false>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y, V lmbda) {
    return edges_of_inverse(y, lmbda, at_least(y, 0), V(1.0))
        .at((lmbda * y == -1.0) & (exact_product(lmbda, y).low == 0.0), at_least(y * infinity, 0));
  }
};

struct InvBoxcox1p : Kernel<2, ShiftedInverseTransform> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y, V lmbda) {
    const Edges<V> unshifted = InvBoxcox::edges(y, lmbda);
    return {unshifted.value - 1.0, unshifted.settled};
  }
};

struct InvBoxcoxDerivative : Kernel<2, InverseTransform<true>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y, V lmbda) {
    const V far = select(lmbda < 1.0, at_least(y, 0), select(lmbda == 1.0, V(1.0), V(0.0)));
    return edges_of_inverse(y, lmbda, far, select(y == 0.0, V(1.0), V(0.0)));
  }
};

struct InvBoxcoxLmbdaDerivative : Kernel<2, InverseDerivativeInLmbda> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y, V lmbda) {
    return edges_of_inverse(y, lmbda, -at_least(y, 0), V(-0.0));
  }
};

}  // namespace ndfn::math::information
