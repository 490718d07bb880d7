// The careful paths of the Bessel and Airy functions of a complex argument.
#pragma once

#include <complex>

#include "math/families/complex_bessel/form.hpp"

namespace ndfn::math::complex_bessel {

std::complex<double> careful_bessel(Form form, double order, double x, double y);
std::complex<double> careful_airy(bool is_bi, bool is_derivative, double x, double y);

// These three take a code, the order and the argument. The code is the number of a Solution, plus 6
// times that of its Variant, plus 100 for each derivative in the argument.
std::complex<double> careful_derivative(const double* args);
std::complex<double> careful_order_derivative(const double* args);
// For a function f that is scaled by e^(-lambda z) or its modulus: f' - lambda f, with that scale.
std::complex<double> careful_scaled_derivative(const double* args);

template <Solution S, Variant W = Variant::plain>
std::complex<double> bessel_path(const double* args) {
  return careful_bessel({S, W}, args[0], args[1], args[2]);
}

template <Solution S, Variant W>
std::complex<double> real_argument_path(const double* args) {
  return careful_bessel({S, W}, args[0], args[1], 0);
}

template <bool Bi, bool Derivative>
std::complex<double> airy_path(const double* z) {
  return careful_airy(Bi, Derivative, z[0], z[1]);
}

}  // namespace ndfn::math::complex_bessel
