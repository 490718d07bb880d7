// The modified Bessel functions and their derivatives in long double, at any arguments.
#pragma once

#include "math/families/modified_bessel/forms.hpp"
#include "math/precise/long_double.hpp"
#include "math/precise/part.hpp"

namespace ndfn::math::modified_bessel {

LongDouble bessel_l(Kind kind, Form form, Part part, LongDouble v, LongDouble x);

// i_n(x) or k_n(x), or its derivative in x.
LongDouble spherical_l(Kind kind, Part part, LongDouble n, LongDouble x);

// log|I_v(x)| for finite v and finite x > 0.
LongDouble log_iv_l(LongDouble v, LongDouble x);

}  // namespace ndfn::math::modified_bessel
