// The zeta functions in long double.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::zeta {

// base^-s, for base > 0.
LongDouble inverse_power(LongDouble base, LongDouble s);

// sum base^-s, which may be beyond the range of a long double. It is not an ExpScaled, because
// polygamma cancels the power against a factorial, and needs the base unrounded for that.
struct ScaledSum {
  LongDouble base;
  LongDouble sum;
};

// zeta(s, q) for finite s > 1 and q > 0, or for whole s > 1 and any finite q but a pole. The parity
// is given apart, because rounding may have changed that of a huge s.
ScaledSum scaled_hurwitz(LongDouble s, LongDouble q, bool s_is_odd);

// zeta(s, q) for whole s, at q = 0, -1, -2 and so on.
double at_pole(double q, bool s_is_odd);

// The derivative of zeta(s, q) in s, for finite s > 1 and q > 0.
LongDouble hurwitz_order_derivative(LongDouble s, LongDouble q);

// Riemann's function, at any s.
LongDouble riemann_zeta(LongDouble s);
LongDouble riemann_zeta_derivative(LongDouble s);
LongDouble zeta_less_one(LongDouble s);

}  // namespace ndfn::math::zeta
