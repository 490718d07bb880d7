// The error function's relatives in long double, for careful paths. Each is within about 2^-60,
// relative, takes any argument, and gives NaN outside its domain.
#pragma once

#include "math/precise/dual.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::erf {

inline constexpr LongDouble two_over_root_pi = 2 * std::numbers::inv_sqrtpi_v<LongDouble>;
inline constexpr LongDouble root_two = std::numbers::sqrt2_v<LongDouble>;
// log(2) in two parts keeps ndtri_exp's error relative beside the median.
inline constexpr double ln2_nearest = 0x1.62e42fefa39efp-1;
inline constexpr double ln2_rest = 2.3190468138462996e-17;

// exp(factor x^2), without the rounding of the square. The factor is a power of two, of any sign.
LongDouble exp_of_square(LongDouble x, LongDouble factor);

// u + 3 u^2 + 15 u^3 + ..., an asymptotic series that serves for |u| <= 1 / 110.
LongDouble asymptotic_excess(LongDouble u);

// exp(x^2) erfc(x). Its derivative, which does not cancel at a large x, is within 2^-54.
LongDouble erfcx(LongDouble x);
LongDual erfcx(LongDual x);

LongDouble erfinv(LongDouble y);
LongDouble erfcinv(LongDouble y);

// The standard normal distribution function, and its logarithm.
LongDouble ndtr(LongDouble x);
LongDouble log_ndtr(LongDouble x);

// The inverses of ndtr and log_ndtr.
LongDouble ndtri(LongDouble p);
LongDouble ndtri_exp(LongDouble log_p);

}  // namespace ndfn::math::erf
