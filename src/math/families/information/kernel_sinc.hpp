// sinc(x) = sinpi(x) / (pi x), and its derivative.
//
//   sinc'   |x| <= 1/4   a polynomial
//           beyond       (cospi(x) - sinc(x)) / x, always at full grade, as it crosses zero
//
// The difference cancels towards 0: by a factor of 4.7 at the seam.
#pragma once

#include "math/core/regions.hpp"
#include "math/core/trig.hpp"
#include "math/families/information/coefficients.hpp"

namespace ndfn::math::information {

// For any x but NaN.
template <Grade G, Lanes V>
NDFN_LANE V sinc_of(V x) {
  // From 2^52 on, every double is whole, and gives the 0 that is also the limit.
  const V size = at_most(abs(x), 0x1p52);
  const auto ratio = quotient_of<G>(Extended<V>{sinpi_of<G>(size), 0.0}, times_pi<G>(size));
  // Under 2^-30, 1 - sinc(x) is about (pi x)^2 / 6 < 2^-59.
  return select(size < 0x1p-30, V(1.0), rounded<G>(ratio));
}

struct CardinalSine : CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return sinc_of<G>(x);
  }
};

struct DerivativeOfSinc : CoversFinite {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const Angle<V> angle = reduce_half_turns<Grade::full>(x);
    const V sinc = sine_of<Grade::full>(angle) / (constants::pi_high * x);
    const V near = mul_add(x, polynomial<G, fits::sinc_derivative_series>(x * x), 0.0);
    return select(abs(x) <= 0.25, near, (cosine_of<Grade::full>(angle) - sinc) / x);
  }
};

struct Sinc : Kernel<1, CardinalSine> {};

struct SincDerivative : Kernel<1, DerivativeOfSinc> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(abs(x) == infinity, 0.0);
  }
};

}  // namespace ndfn::math::information
