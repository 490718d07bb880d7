// The careful paths that are more than a call of the C library.
#pragma once

namespace ndfn::math::elementary {

long double wide_sinpi(long double x);
long double wide_cospi(long double x);
long double wide_exp10(long double x);
long double wide_rsqrt(long double x);

double careful_atan2(double y, double x);
double careful_hypot(double x, double y);
double careful_logaddexp(double x, double y);
double careful_pow(double x, double y);

// x / (x^2 + y^2), x / hypot(x, y) and y x^(y - 1), with their limits.
double careful_atan2_slope(double x, double y);
double careful_hypot_slope(double x, double y);
double careful_pow_slope(double x, double y);

}  // namespace ndfn::math::elementary
