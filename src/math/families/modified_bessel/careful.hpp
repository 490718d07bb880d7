// The modified Bessel functions and their derivatives in long double, at any arguments.
#pragma once

#include "math/families/modified_bessel/forms.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::modified_bessel {

enum class Part { value, x_slope, v_slope };

Wide wide_bessel(Kind kind, Form form, Part part, Wide v, Wide x);

// i_n(x) or k_n(x), or its derivative in x.
Wide wide_spherical(Kind kind, Part part, Wide n, Wide x);

// log|I_v(x)| for finite v and finite x > 0. `sign` becomes 1 or -1, that of I_v(x).
Wide wide_log_iv(Wide v, Wide x, int& sign);
Wide wide_log_iv(Wide v, Wide x);

}  // namespace ndfn::math::modified_bessel
