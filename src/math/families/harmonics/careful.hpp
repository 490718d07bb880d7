#pragma once

#include <complex>

namespace ndfn::math::harmonics {

double careful_sph_legendre(double n, double m, double theta);

// e^(i m phi), from m and phi.
std::complex<double> careful_azimuthal(const double* args);

}  // namespace ndfn::math::harmonics
