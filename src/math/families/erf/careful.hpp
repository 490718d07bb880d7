// The careful paths that careful_methods.hpp and the C library lack.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::erf {

LongDouble dawsn(LongDouble x);
LongDouble erfi(LongDouble x);
double careful_owens_t(double h, double a);

}  // namespace ndfn::math::erf
