// The edges of the tails and quantiles of the gamma and beta distributions.
#pragma once

#include "math/families/incomplete/side.hpp"
#include "math/kernel/edges.hpp"

namespace ndfn::math::incomplete {

template <Lanes V>
NDFN_LANE Mask<V> are_same_limit(V a, V b) {
  return (a == b) & ((a == 0.0) | (a == infinity));
}

template <Lanes V>
NDFN_LANE Mask<V> is_outside_unit(V p) {
  return (p < 0.0) | (p > 1.0);
}

template <Lanes V>
NDFN_LANE Mask<V> is_outside_gamma(V a, V x) {
  return (a < 0.0) | (x < 0.0) | are_same_limit(a, x);
}

template <Lanes V>
NDFN_LANE Mask<V> is_outside_beta(V a, V b, V x) {
  return (a < 0.0) | (b < 0.0) | are_same_limit(a, b) | is_outside_unit(x);
}

// The tail on side S, where the lower one is 0 or 1.
template <Side S>
inline constexpr double at_bottom = S == Side::lower ? 0 : 1;
template <Side S>
inline constexpr double at_top = 1 - at_bottom<S>;

// At x = 0 the value is no limit, so a zero there is positive.
template <Lanes V>
NDFN_LANE Edges<V> gamma_edges(V a, V x, double bottom, double top) {
  return Edges<V>()
      .at(a == infinity, bottom)
      .at(x == 0.0, bottom + 0.0)
      .at((x == infinity) | (a == 0.0), top)
      .undefined(is_outside_gamma(a, x));
}

template <Side S, Lanes V>
NDFN_LANE Edges<V> beta_edges(V a, V b, V x) {
  return Edges<V>()
      .at((a == 0.0) | (b == infinity), at_top<S>)
      .at((b == 0.0) | (a == infinity), at_bottom<S>)
      .at(x == 0.0, at_bottom<S>)
      .at(x == 1.0, at_top<S>)
      .undefined(is_outside_beta(a, b, x));
}

// Adds the ends of the support, which a quantile reaches at p = 0 and 1.
template <Side S, Lanes V>
NDFN_LANE Edges<V> with_ends(Edges<V> edges, V p, double least, double most) {
  return edges.at(p == at_bottom<S>, least).at(p == at_top<S>, most);
}

// The base of a kernel whose last argument is a probability, or the beta distribution's x.
struct EndsAtZeroAndOne {
  template <Lanes V>
  static NDFN_LANE Mask<V> is_at_end(V p) {
    return (p == 0.0) | (p == 1.0);
  }
};

// A density that goes as x^(a - 1), at x = 0.
template <Lanes V>
NDFN_LANE V density_at_end(V a, V if_one) {
  return select(a < 1.0, infinity, select(a == 1.0, abs(if_one), 0.0));
}

// The beta distribution's density, times `sign`.
template <Lanes V>
NDFN_LANE Edges<V> beta_density_edges(V a, V b, V x, double sign) {
  return Edges<V>()
      .at((a == 0.0) | (b == 0.0) | (a == infinity) | (b == infinity), sign * 0)
      .at(x == 0.0, density_at_end(a, b) * sign)
      .at(x == 1.0, density_at_end(b, a) * sign);
}

// A derivative is undefined wherever its function is.
template <Lanes V>
NDFN_LANE Edges<V> within(Edges<V> function, Edges<V> derivative = {}) {
  return derivative.undefined(function.settled & is_nan(function.value));
}

}  // namespace ndfn::math::incomplete
