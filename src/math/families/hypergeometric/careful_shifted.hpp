// The functions at parameters that are raised without rounding, as their derivatives in x need.
#pragma once

#include "math/families/hypergeometric/careful_approximation.hpp"

namespace ndfn::math::hypergeometric {

// 0F1(; b + shift; x), or its derivative.
double limit_function(LongDual b, double x, LongDouble shift, const Goal& goal);

// M(a + shift, b + shift, x), or its derivative.
double kummer(LongDual a, LongDual b, double x, LongDouble shift, const Goal& goal);

}  // namespace ndfn::math::hypergeometric
