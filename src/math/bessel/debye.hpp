// Debye's expansion of J and Y where they oscillate, x > v (DLMF 10.19.6).
#pragma once

#include <complex>

namespace ndfn::math::bessel {

// The highest order at which the expansion reaches long double's precision. Negative for x < 90.
long double debye_order_limit(long double x);

// J_v(x) + i Y_v(x), for 0 <= v <= debye_order_limit(x). NaN once v^2 / x passes 2^60, where the
// phase is beyond 113-bit arithmetic.
std::complex<long double> debye_hankel(long double v, long double x);

}  // namespace ndfn::math::bessel
