// Second derivatives of the functions of careful.hpp. Each is the derivative, in the argument that
// `part` names, of the derivative in the variable.
#pragma once

#include "math/families/incomplete/careful.hpp"

namespace ndfn::math::incomplete::second {

LongDouble of_gamma_tail(Side side, Part part, LongDouble a, LongDouble x);
LongDouble of_log_gamma_tail(Side side, Part part, LongDouble a, LongDouble x);
LongDouble of_gamma_quantile(Side side, Part part, LongDouble a, LongDouble p);

LongDouble of_beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x);
LongDouble of_beta_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p);

LongDouble of_ratio_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble f);
LongDouble of_ratio_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p);

// The derivative in a or b of the logarithm of the F distribution's density, at a finite f >= 0.
LongDouble ratio_score(Part part, LongDouble a, LongDouble b, LongDouble f);

}  // namespace ndfn::math::incomplete::second
