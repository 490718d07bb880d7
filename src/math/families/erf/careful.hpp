// The careful paths that the C library lacks. The others are in careful_methods.hpp.
#pragma once

#include "math/families/erf/careful_methods.hpp"

namespace ndfn::math::erf {

LongDouble dawsn(LongDouble x);
LongDouble erfi(LongDouble x);
LongDouble dawsn_derivative(LongDouble x);
LongDouble log_ndtr_derivative(LongDouble x);
LongDouble erfcinv_derivative(LongDouble x);
LongDouble ndtri_derivative(LongDouble p);
double careful_owens_t(double h, double a);

// -t erfcinv'(t), which varies slowly.
LongDouble slope_times_tails(LongDouble t);

}  // namespace ndfn::math::erf
