// The gamma distribution with a rate a and a shape b, whose tails are those of
// incomplete/kernel_gamma.hpp at z = a x. A tail magnifies the rounding of z by |b - z|, so that is
// added back to first order.
#pragma once

#include <numbers>

#include "math/families/incomplete/kernel_derivative_regions.hpp"

namespace ndfn::math::distributions {

template <class Tables = incomplete::UsesTables>
struct OverGammaRate : Tables {
  using Parameters = std::index_sequence<1>;

  template <Grade G, Lanes V>
  static NDFN_LANE incomplete::GammaShape<V> prepare(const double* table, V b) {
    return incomplete::gamma_shape<G>(table, b);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V x) {
    return (a > 0x1p-900) & (x > 0x1p-900) & incomplete::suits_gamma_kernel(b, a * x);
  }

  // The relative error of the rounded z. Farther out than this, the tail is 0 whatever it is.
  template <Lanes V>
  static NDFN_LANE V lost(V a, V b, V x) {
    const Extended<V> z = exact_product(a, x);
    return select(abs(b - z.high) < 0x1p28, z.low / z.high, 0.0);
  }
};

template <incomplete::Side S>
struct GammaRateTail : OverGammaRate<> {
  // The lower tail is a power of so small an x, which is therefore scaled up.
  template <Lanes V>
  static NDFN_LANE Mask<V> is_tiny(V a, V x) {
    return (x < 0x1p-800) & (a < 0x1p100);
  }

  template <Lanes V>
  static NDFN_LANE V scaled(V a, V x) {
    return x * select(is_tiny(a, x), V(0x1p500), V(1.0));
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V x) {
    return OverGammaRate<>::covers(a, b, scaled(a, x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const incomplete::GammaShape<V>& shape, V a, V b,
                              V x) {
    const V z = scaled(a, x);
    incomplete::LaneTail<V> tail =
        incomplete::gamma_lane_tail<G>(table, shape, a * z, covers(a, b, x));
    tail.ratio = tail.ratio + select(tail.is_upper, V(-1.0), 1.0) * lost(a, b, z);
    const V mass = incomplete::mass_on<S>(tail);
    if (!any(is_tiny(a, x))) return mass;
    const V log_share = b * (-500 * std::numbers::ln2);
    const V lowered = mass * exp_of_any<G>(log_share);
    return select(!is_tiny(a, x), mass,
                  S == incomplete::Side::lower ? incomplete::decline_large_subnormal<40>(lowered)
                                               : lowered - incomplete::exp_less_one(log_share));
  }
};

// Of the lower tail, in x or in b.
template <bool InShape>
struct GammaRateDerivative : OverGammaRate<incomplete::UsesDerivativeTables> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const incomplete::GammaShape<V>& shape, V a, V b,
                              V x) {
    const V z = a * x;
    V factor = 1.0 / x;
    if constexpr (InShape)
      factor = incomplete::gamma_in_shape(table, b, z, covers(a, b, x)).plus(0.0);
    return incomplete::derivative_of(incomplete::gamma_density<G>(shape, z),
                                     factor * mul_add(b - z, lost(a, b, x), 1.0));
  }
};

template <incomplete::Side S>
struct GammaRateKernel : Kernel<3, GammaRateTail<S>> {
  // A product that underflows or overflows is no edge.
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V x) {
    const Mask<V> has_zero = (a == 0.0) | (x == 0.0);
    const Mask<V> has_infinity = (a == infinity) | (x == infinity);
    const V z = select(has_zero, V(0.0), select(has_infinity, V(infinity), 1.0));
    return incomplete::gamma_edges(b, z, incomplete::at_bottom<S>, incomplete::at_top<S>)
        .undefined((a < 0.0) | (x < 0.0) | (has_zero & has_infinity));
  }
};

struct Gdtr : GammaRateKernel<incomplete::Side::lower> {};
struct Gdtrc : GammaRateKernel<incomplete::Side::upper> {};
struct GdtrInB : incomplete::InnerDerivativeOf<Gdtr, GammaRateDerivative<true>> {};
struct GdtrInX : incomplete::InnerDerivativeOf<Gdtr, GammaRateDerivative<false>> {};

}  // namespace ndfn::math::distributions
