// The zeta functions in long double.
#pragma once

#include "math/precise/dual.hpp"

namespace ndfn::math::zeta {

// base^-s, for base > 0.
Wide inverse_power(Wide base, Wide s);

// sum base^-s, which no long double may be able to hold.
struct ScaledSum {
  Wide base;
  Wide sum;
};

// zeta(s, q) for finite s > 1 and q > 0, or for whole s > 1 and any finite q but a pole. The parity
// is given apart, because rounding may have changed that of a huge s.
ScaledSum scaled_hurwitz(Wide s, Wide q, bool s_is_odd);

// zeta(s, q) for whole s, at q = 0, -1, -2 and so on.
double at_pole(double q, bool s_is_odd);

// The derivative of zeta(s, q) in s, for finite s > 1 and q > 0.
Wide hurwitz_order_slope(Wide s, Wide q);

// Riemann's function, at any s.
Wide riemann_zeta(Wide s);
Wide riemann_zeta_slope(Wide s);

}  // namespace ndfn::math::zeta
