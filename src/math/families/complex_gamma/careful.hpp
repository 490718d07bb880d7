// The careful paths of the complex gamma and zeta functions. Each takes the parts of its arguments.
#pragma once

#include <complex>

#include "math/precise/long_double.hpp"

namespace ndfn::math::complex_gamma {

// The kernels' table, in full.
const LongDouble* long_series();

std::complex<double> careful_gamma(const double* z);
std::complex<double> careful_rgamma(const double* z);
std::complex<double> careful_loggamma(const double* z);
std::complex<double> careful_zeta(const double* s);

// These two take the order of the derivative first, from 0 to 2.
std::complex<double> careful_polygamma(const double* args);
std::complex<double> careful_zeta_derivative(const double* args);

}  // namespace ndfn::math::complex_gamma
