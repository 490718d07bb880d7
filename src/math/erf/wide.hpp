// The error function's relatives in long double, for careful paths. Each is within about 2^-60,
// relative, takes any argument, and gives NaN outside its domain.
#pragma once

#include "math/dual.hpp"
#include "math/wide.hpp"

namespace ndfn::math::erf {

inline constexpr Wide two_over_root_pi = 2 * std::numbers::inv_sqrtpi_v<Wide>;
inline constexpr Wide root_two = std::numbers::sqrt2_v<Wide>;

// exp(factor x^2), without the rounding of the square. The factor is a power of two, of any sign.
Wide exp_of_square(Wide x, Wide factor);

// exp(x^2) erfc(x). Its slope, which does not cancel at a large x, is within 2^-54.
Wide erfcx(Wide x);
Dual erfcx(Dual x);

Wide erfinv(Wide y);
Wide erfcinv(Wide y);

// The standard normal distribution: its density, its distribution function, and the logarithm of
// that.
Wide normal_density(Wide x);
Wide ndtr(Wide x);
Wide log_ndtr(Wide x);

// The inverses of ndtr and log_ndtr.
Wide ndtri(Wide p);
Wide ndtri_exp(Wide log_p);

}  // namespace ndfn::math::erf
