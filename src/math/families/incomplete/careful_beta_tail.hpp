// The beta distribution at points inside its support, for the careful paths that build on it.
#pragma once

#include "math/families/incomplete/careful_root.hpp"

namespace ndfn::math::incomplete {

// The same point with the tails exchanged (DLMF 8.17.4).
template <class T>
BetaPoint<T> mirrored(const BetaPoint<T>& point) {
  return {point.b, point.a, point.y, point.x, -point.lambda};
}

inline LongDouble lesser(LongDouble a, LongDouble b) {
  return a < b ? a : b;
}

// For an x that is a double.
BetaPoint<LongDouble> beta_point_at(LongDouble a, LongDouble b, LongDouble x);

// Where (b x) / (a y) = f = 1 + excess.
BetaPoint<LongDouble> beta_point_of_ratio(LongDouble a, LongDouble b, LongDouble f,
                                          LongDouble excess);
BetaPoint<LongDouble> beta_point_from_mode(LongDouble a, LongDouble b, LongDouble s);

// Of x^a y^b / B(a, b).
LongDouble beta_log_density(const BetaPoint<LongDouble>& point);

// How much that changes when log(x / y) grows by u, without the cancellation of a difference.
LongDouble beta_log_density_change(const BetaPoint<LongDouble>& point, LongDouble u);

Tail<LongDouble> beta_summed_tail(const BetaPoint<LongDouble>& point);

// The lower tail's derivative in a at a fixed x, over the density.
LongDouble beta_derivative_over_density(const BetaPoint<LongDouble>& point);

// The s of careful_root.hpp, for a mass above 0.
LongDouble beta_root(const Goal& goal, LongDouble a, LongDouble b);

}  // namespace ndfn::math::incomplete
