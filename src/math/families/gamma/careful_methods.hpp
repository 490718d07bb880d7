// The gamma function and its relatives for careful paths, each within a few units of 2^-64. The
// error is relative, except beside a zero that is not named here.
#pragma once

#include "math/precise/dual.hpp"

namespace ndfn::math::gamma {

inline constexpr LongDouble log_root_two_pi = 0.918938533204672741780329736405617640L;

// The positive zero of digamma, as a double and what that leaves over.
inline constexpr double digamma_root = 0x1.762d86356be3fp+0;
inline constexpr LongDouble digamma_root_rest = 9.549995429965697715184e-17L;

inline bool is_pole(LongDouble x) {
  return x <= 0 && is_whole(x);
}

// Gamma(x). It is infinite at a zero of either sign, and NaN at the other poles.
LongDouble gamma_l(LongDouble x);

// n! for a whole n from 0 to 170, correctly rounded.
double rounded_factorial(LongDouble n);

// 1 / Gamma(x), which is 0 at the poles.
LongDouble rgamma(LongDouble x);
LongDual rgamma(LongDual x);

// 1 or -1. A zero gives its own sign, and the other poles NaN.
LongDouble gamma_sign(LongDouble x);

// log|Gamma(x)|, relative beside 1 and 2. It is inf at the poles.
LongDouble log_gamma(LongDouble x);
LongDual log_gamma(LongDual x);

// log|Gamma(1 + x)|, relative beside 0.
LongDouble log_gamma_1p(LongDouble x);
LongDual log_gamma_1p(LongDual x);

// Relative beside its positive zero. It is infinite at 0, and NaN at the other poles.
LongDouble digamma(LongDouble x);
LongDual digamma(LongDual x);

// log Gamma(x) - ((x - 1/2) log(x) - x + log sqrt(2 pi)), for x > 0.
LongDouble stirling_error(LongDouble x);
LongDual stirling_error(LongDual x);

// log(Gamma(x + m) / Gamma(x)), for finite x > 0 and x + m > 0. Where the result is smaller than
// m, the error is relative to m.
LongDouble log_gamma_ratio(LongDouble x, LongDouble m);
LongDual log_gamma_ratio(LongDual x, LongDual m);

// digamma(x + m) - digamma(x), for finite x > 0 and x + m > 0.
LongDouble digamma_difference(LongDouble x, LongDouble m);

// log B(a, b), for finite a > 0 and b > 0.
LongDouble log_beta(LongDouble a, LongDouble b);
LongDual log_beta(LongDual a, LongDual b);

// log(1 + x) - x, relative beside 0.
LongDouble log1p_less_x(LongDouble x);
LongDual log1p_less_x(LongDual x);

}  // namespace ndfn::math::gamma
