// The Box-Cox transform, its inverse, and derivatives of both. The logarithm is in two parts, since
// the exponential multiplies its error by up to 700.
//
//   boxcox       expm1(lmbda log(x)) / lmbda, or log(x) where the product is under 2^-60
//   inv_boxcox   exp(log1p(lmbda y) / lmbda), or exp(y) likewise
//
// The careful path takes extreme lmbda, and a boxcox whose power is near overflow.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/families/information/kernel_exprel.hpp"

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
    const Extended<V> logarithm = extended_log<G>(x);
    const Extended<V> t = product_of<G>(logarithm, lmbda);
    const V value =
        select(abs(t.high) < negligible_product, logarithm.high, expm1_of<G>(t) / lmbda);
    return select(t.high <= moderate_exponent, value, V(not_a_number));
  }
};

struct TransformOfZero {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V lmbda) {
    return (x == 0.0) & !is_nan(lmbda);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V /*x*/, V lmbda) {
    return select(lmbda > 0.0, -1.0 / lmbda, V(-infinity));
  }
};

// log(x)^2 exprel'(lmbda log(x)).
struct TransformDerivativeInLmbda : PowerTransform {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V lmbda) {
    const V logarithm = log_of_normal<G>(x);
    const V t = lmbda * logarithm;
    const V derivative = logarithm * logarithm * exprel_derivative<G>(t);
    return select(abs(t) <= exprel_derivative_limit, derivative, V(not_a_number));
  }
};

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
    const Extended<V> product = exact_product(lmbda, y);
    const Extended<V> sum = exact_sum(V(1.0), product.high);
    const Extended<V> base = ordered_sum(sum.high, sum.low + product.low);
    const Extended<V> leading = extended_log<G>(base.high);
    const Extended<V> logarithm = ordered_sum(leading.high, leading.low + base.low / base.high);
    const Extended<V> exponent =
        select_extended(abs(product.high) < negligible_product, Extended<V>{y, 0.0},
                        quotient_of<G>(logarithm, {lmbda, 0.0}));
    return exp_of_any<G>(
        Extended<V>{Derivative ? exponent.high - logarithm.high : exponent.high, exponent.low});
  }
};

struct Boxcox : Kernel<2, PowerTransform, TransformOfZero> {};
struct BoxcoxLmbdaDerivative : Kernel<2, TransformDerivativeInLmbda> {};
struct InvBoxcox : Kernel<2, InverseTransform<false>> {};
struct InvBoxcoxDerivative : Kernel<2, InverseTransform<true>> {};

}  // namespace ndfn::math::information
