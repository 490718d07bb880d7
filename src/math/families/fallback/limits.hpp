// What the careful paths of second derivatives do beside a singular point.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::fallback {

// The second derivative of c x^p as x falls to 0. Unless p is 2, only the sign of c counts.
inline LongDouble power_at_zero(LongDouble c, LongDouble p) {
  if (p == 2) return 2 * c;
  if (p > 2 || p == 1 || p == 0) return 0;
  return std::copysign(LongDouble{infinity}, p > 0 && p < 1 ? -c : c);
}

// The order under which the recurrences for a Bessel function's derivative in its order cancel.
inline LongDouble least_order(LongDouble x) {
  return 0x1p-15L / (x < 1 ? 1 - std::log(x) : 1);
}

// A function of v for |v| < least, from the parabola through its values at 0 and -least and least.
template <class Method>
LongDouble beside_order_zero(LongDouble v, LongDouble least, LongDouble at_zero, Method method) {
  if (v == 0) return at_zero;
  const LongDouble above = method(least);
  const LongDouble below = method(-least);
  const LongDouble t = v / least;
  return at_zero + t * ((above - below) / 2 + t * ((above + below) / 2 - at_zero));
}

}  // namespace ndfn::math::fallback
