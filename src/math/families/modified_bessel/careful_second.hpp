// Second derivatives in long double, at any arguments but NaN.
#pragma once

#include "math/families/modified_bessel/forms.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::modified_bessel::second {

LongDouble in_x_x(Kind kind, Form form, LongDouble v, LongDouble x);
LongDouble in_v_x(Kind kind, Form form, LongDouble v, LongDouble x);
LongDouble spherical_in_x_x(Kind kind, LongDouble n, LongDouble x);

}  // namespace ndfn::math::modified_bessel::second
