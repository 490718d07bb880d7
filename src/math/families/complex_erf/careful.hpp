// The careful paths of the complex error functions. Each takes the parts of its arguments.
#pragma once

#include <complex>

namespace ndfn::math::complex_erf {

std::complex<double> careful_wofz(const double* z);
std::complex<double> careful_wofz_derivative(const double* args);
std::complex<double> careful_erf(const double* z);
std::complex<double> careful_erfc(const double* z);
std::complex<double> careful_ndtr(const double* z);
std::complex<double> careful_dawsn(const double* z);
std::complex<double> careful_fresnel_s(const double* z);
std::complex<double> careful_fresnel_c(const double* z);

std::complex<double> careful_gaussian(const double* z);
std::complex<double> careful_normal_gaussian(const double* z);
std::complex<double> careful_chirp_s(const double* z);
std::complex<double> careful_chirp_c(const double* z);

double careful_voigt(double x, double sigma, double gamma);
std::complex<double> careful_voigt_derivative(const double* args);
std::complex<double> careful_voigt_width_derivative(const double* args);
std::complex<double> careful_voigt_variance_derivative(const double* args);

}  // namespace ndfn::math::complex_erf
