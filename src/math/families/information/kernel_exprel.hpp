// exprel(x) = expm1(x) / x, and its derivative.
//
//   exprel    x <= 708       by the definition
//             beyond         e^x / x, as a product that does not overflow early
//   exprel'   |x| <= 1/2     a polynomial
//             to |x| = 700   (1 + (x - 1) e^x) / x^2, which cancels by under four bits
//             beyond         1 / x^2, or (x - 1) e^x / x^2 as a product that does not overflow
//             early
#pragma once

#include "math/core/exp.hpp"
#include "math/core/regions.hpp"
#include "math/families/information/coefficients.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::information {

struct ModerateExprel {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x <= moderate_exponent;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return select(x == 0.0, V(1.0), expm1_of<G>(x) / x);
  }
};

struct LargeExprel : CoversAbove<moderate_exponent> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V bounded = at_most(x, saturated_exponent);
    const V root = exp_of_moderate<G>(0.5 * bounded);
    return root / bounded * root;
  }
};

// (x - 1) e^x is 2^1019.3 here, and overflows before x = 704.
inline constexpr int exprel_derivative_limit = 700;

// For |x| <= exprel_derivative_limit.
template <Grade G, Lanes V>
NDFN_LANE V exprel_derivative(V x) {
  const V far = mul_add(x - 1.0, exp_of_moderate<Grade::full>(x), 1.0) / (x * x);
  return select(abs(x) <= 0.5, polynomial<G, fits::exprel_derivative_series>(x), far);
}

// a^2 exprel'(x), for |x| > exprel_derivative_limit. With |a| > 2^-60, it has overflowed by x =
// 1400.
template <Grade G, Lanes V>
NDFN_LANE V far_exprel_derivative(V a, V x) {
  const V bounded = at_most(x, 1400);
  const V q = a / bounded;
  const V root = q * exp_of_moderate<G>(0.5 * at_least(bounded, 0));
  return root * root * select(x < 0.0, V(1.0), bounded - 1.0);
}

struct DerivativeOfExprel : CoversSizeUpTo<exprel_derivative_limit> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exprel_derivative<G>(x);
  }
};

struct FarDerivativeOfExprel {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) > exprel_derivative_limit;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return far_exprel_derivative<G>(V(1.0), x);
  }
};

template <class Near, class Far>
struct GrowsAsExp : Kernel<1, Near, AtFullGrade<Far>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x > saturated_exponent, infinity).at(x == -infinity, 0.0);
  }
};

struct Exprel : GrowsAsExp<ModerateExprel, LargeExprel> {};
struct ExprelDerivative : GrowsAsExp<DerivativeOfExprel, FarDerivativeOfExprel> {};

}  // namespace ndfn::math::information
