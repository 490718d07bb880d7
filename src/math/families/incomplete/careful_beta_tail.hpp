// The beta distribution at points inside its support, for the careful paths that build on it.
#pragma once

#include "math/families/incomplete/careful_root.hpp"

namespace ndfn::math::incomplete {

// The same point with the tails exchanged (DLMF 8.17.4).
template <class T>
BetaPoint<T> mirrored(const BetaPoint<T>& point) {
  return {point.b, point.a, point.y, point.x, -point.lambda};
}

inline Wide lesser(Wide a, Wide b) {
  return a < b ? a : b;
}

// Where (b x) / (a y) = f = 1 + excess.
BetaPoint<Wide> beta_point_of_ratio(Wide a, Wide b, Wide f, Wide excess);
BetaPoint<Wide> beta_point_from_mode(Wide a, Wide b, Wide s);

// Of x^a y^b / B(a, b).
Wide beta_log_density(const BetaPoint<Wide>& point);

// The lower tail's derivative in a at a fixed x, over the density.
Wide beta_drift(const BetaPoint<Wide>& point);

// The s of careful_root.hpp, for a mass above 0.
Wide beta_root(const Goal& goal, Wide a, Wide b);

}  // namespace ndfn::math::incomplete
