// The careful paths that the C library lacks. The others are in careful_methods.hpp.
#pragma once

#include "math/families/erf/careful_methods.hpp"

namespace ndfn::math::erf {

LongDouble dawsn(LongDouble x);
LongDouble erfi(LongDouble x);
LongDouble log_ndtr_derivative(LongDouble x);
double careful_owens_t(double h, double a);

}  // namespace ndfn::math::erf
