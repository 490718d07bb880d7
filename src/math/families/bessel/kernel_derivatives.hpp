// The derivatives of the functions of two arguments.
//
//   in x, real or spherical order under 64   from the function at the orders v and v + 1
//   in x, whole order under 64               the rule's own result, with a floor
//   the rest, and in the order               the regions of kernel_any_order.hpp
#pragma once

#include "math/families/bessel/kernel_any_order.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::bessel {

// C_v' = (v / x) C_v - C_(v + 1) (DLMF 10.6.2, 10.51.2).
template <class F>
struct DerivativeFromNeighbours {
  // The rule rounds a fractional v + 1, by up to 2^-47 for |v| < 64. At small x, C_(v + 1)
  // magnifies that by about log(2 (v + 1) / x), which is under 19 for x > 2^-20.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x, V c, V /*c_next*/) {
    return (abs(v) < 64.0) & ((x > 0x1p-20) | is_whole_number(v)) & (abs(x) < infinity) &
           ((v >= 0.0) | (x > -v)) & is_positive_normal(abs(c)) & F::is_defined(v, x);
  }

  // The terms cancel beside a zero of the derivative. Up to |x| = 1/2 there is no amplitude, so
  // they may cancel less.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V v, V x, V c, V c_next) {
    const V derivative = decline_infinite(mul_sub(v / x, c, c_next));
    const V least = select(abs(x) > 0.5, 0x1p-20 * c, 0x1p-7 * c_next);
    return select(abs(derivative) > abs(least), derivative, V(not_a_number));
  }
};

// At the turning point |x| = n, neighbouring orders cancel by about n^(1/3), which is under 4 here.
// Beyond it they cancel at each zero, so the error is relative to the modulus, which falls as
// 1 / sqrt(|x|).
template <class F>
struct DerivativeOfLowOrder {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x, V /*derivative*/) {
    const V size = F::has_left_side ? abs(x) : x;
    return (safe_order<63>(n) == n) & (size > 0.0) & (size < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x, V derivative) {
    return {derivative, select(abs(x) > n, floor_of(0x1p-46) / sqrt(abs(x) + 1.0), 0.0)};
  }
};

template <Kind K, class F = Form<K, Variant::whole, Quantity::x_derivative>>
using WholeDerivative =
    TakesNan<OfAnyOrder<F, 3, DerivativeOfLowOrder<F>, AtFullGrade<OutOfRange<F>>>>;

template <Kind K, Variant W, class F = Form<K, W, Quantity::x_derivative>>
using DerivativeInX = TakesNan<
    OfAnyOrder<F, 4, AtFullGrade<DerivativeFromNeighbours<F>>, AtFullGrade<OutOfRange<F>>>>;

template <Kind K, class F = Form<K, Variant::real, Quantity::order_derivative>>
using DerivativeInOrder = OfAnyOrder<F, 2, AtFullGrade<OutOfRange<F>>>;

struct JnDerivative : WholeDerivative<Kind::j> {};
struct YnDerivative : WholeDerivative<Kind::y> {};
struct JvDerivative : DerivativeInX<Kind::j, Variant::real> {};
struct YvDerivative : DerivativeInX<Kind::y, Variant::real> {};
struct SphericalJnDerivative : DerivativeInX<Kind::j, Variant::spherical> {};
struct SphericalYnDerivative : DerivativeInX<Kind::y, Variant::spherical> {};
struct JvOrderDerivative : DerivativeInOrder<Kind::j> {};
struct YvOrderDerivative : DerivativeInOrder<Kind::y> {};

}  // namespace ndfn::math::bessel
