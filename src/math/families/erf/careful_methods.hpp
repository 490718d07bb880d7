// The error function's relatives in long double, for careful paths. Each is within about 2^-60,
// relative, takes any argument, and gives NaN outside its domain.
#pragma once

#include "math/precise/dual.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::erf {

inline constexpr Wide two_over_root_pi = 2 * std::numbers::inv_sqrtpi_v<Wide>;
inline constexpr Wide root_two = std::numbers::sqrt2_v<Wide>;
// log(2) in two parts keeps ndtri_exp's error relative beside the median.
inline constexpr double ln2_nearest = 0x1.62e42fefa39efp-1;
inline constexpr double ln2_rest = 2.3190468138462996e-17;

// exp(factor x^2), without the rounding of the square. The factor is a power of two, of any sign.
Wide exp_of_square(Wide x, Wide factor);

// u + 3 u^2 + 15 u^3 + ..., an asymptotic series that serves for |u| <= 1 / 110.
Wide asymptotic_excess(Wide u);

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
