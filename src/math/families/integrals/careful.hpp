// Each function in long double, within about 2^-59. Only careful_expn may be given NaN.
#pragma once

#include "math/core/piecewise_root.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::integrals {

inline constexpr Root expi_root{0x1.7d72952b4b5fcp-2, 1.3140183414386028e-17, 0.25, 0.5};
inline constexpr Root chi_root{0x1.0c3278da0d5c1p-1, -2.6671382575502846e-17, 0.5, 1};

LongDouble exp1(LongDouble x);
LongDouble expi(LongDouble x);
double careful_expn(double n, double x);
LongDouble shi(LongDouble x);
LongDouble chi(LongDouble x);

LongDouble si(LongDouble x);
LongDouble ci(LongDouble x);
LongDouble fresnel_s(LongDouble x);
LongDouble fresnel_c(LongDouble x);

LongDouble spence(LongDouble x);

}  // namespace ndfn::math::integrals
