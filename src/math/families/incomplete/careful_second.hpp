// Second derivatives of the functions of careful.hpp. Each is the derivative, in the argument that
// `part` names, of the derivative in the variable. For the logarithm of a beta or F tail, that is
// the variable too.
#pragma once

#include "math/families/incomplete/careful.hpp"

namespace ndfn::math::incomplete::second {

LongDouble of_gamma_tail(Side side, Part part, LongDouble a, LongDouble x);
LongDouble of_log_gamma_tail(Side side, Part part, LongDouble a, LongDouble x);
LongDouble of_gamma_quantile(Side side, Part part, LongDouble a, LongDouble p);

LongDouble of_beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x);
LongDouble of_log_beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x);
LongDouble of_beta_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p);

LongDouble of_ratio_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble f);
LongDouble of_log_upper_ratio_tail(LongDouble a, LongDouble b, LongDouble f);
LongDouble of_ratio_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p);

// The derivatives of the logarithm of a density: x times that in x, or x (1 - x) times for the beta
// distribution, and that in a.
LongDouble gamma_slope(const GammaPoint<LongDouble>& at);
LongDouble gamma_score(const GammaPoint<LongDouble>& at);
LongDouble beta_slope(const BetaPoint<LongDouble>& at);
LongDouble beta_score(const BetaPoint<LongDouble>& at);
LongDouble ratio_slope(const BetaPoint<LongDouble>& at);

// The derivative in a or b of the logarithm of the F distribution's density, at a finite f >= 0.
LongDouble ratio_score(Part part, LongDouble a, LongDouble b, LongDouble f);

}  // namespace ndfn::math::incomplete::second
