// The careful paths of the complex exponential integrals, and of Lambert's W. Each takes the parts
// of its arguments.
#pragma once

#include <complex>

namespace ndfn::math::complex_integrals {

std::complex<double> careful_exp1(const double* z);
std::complex<double> careful_expi(const double* z);
std::complex<double> careful_shi(const double* z);
std::complex<double> careful_chi(const double* z);
std::complex<double> careful_ci(const double* z);
std::complex<double> careful_lambert(const double* args);

}  // namespace ndfn::math::complex_integrals
