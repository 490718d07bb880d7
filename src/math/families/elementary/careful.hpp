// The careful paths that are more than a call of the C library.
#pragma once

#include <span>

namespace ndfn::math::elementary {

long double sinpi_l(long double x);
long double cospi_l(long double x);
long double exp10_l(long double x);
long double rsqrt_l(long double x);
long double rcbrt_l(long double x);

double careful_atan2(double y, double x);
double careful_logaddexp(double x, double y);
double careful_pow(double x, double y);

// x / (x^2 + y^2) and y x^(y - 1), with their limits.
double careful_atan2_derivative(double x, double y);
double careful_pow_derivative(double x, double y);

// The length of a vector, its reciprocal, and their derivatives in the
// first coordinate.
double careful_norm(std::span<const double> vector);
double careful_rnorm(std::span<const double> vector);
double careful_norm_derivative(std::span<const double> vector);
double careful_rnorm_derivative(std::span<const double> vector);

double careful_sindg(double x);
double careful_cosdg(double x);
double careful_tandg(double x);
double careful_powm1(double x, double y);

}  // namespace ndfn::math::elementary
