// Each distribution as a case of the gamma or beta distribution, in long double. The parameters
// that have derivatives are the numbers of degrees of freedom.
#pragma once

#include "math/families/incomplete/careful.hpp"

namespace ndfn::math::distributions {

using incomplete::Side;

LongDouble chi_square_tail(Side side, Part part, LongDouble df, LongDouble x);
LongDouble chi_square_quantile(Side side, Part part, LongDouble df, LongDouble p);
LongDouble student_tail(Side side, Part part, LongDouble df, LongDouble t);
LongDouble student_quantile(Side side, Part part, LongDouble df, LongDouble p);
LongDouble fisher_tail(Side side, Part part, LongDouble dfn, LongDouble dfd, LongDouble x);
LongDouble fisher_quantile(Side side, Part part, LongDouble dfn, LongDouble dfd, LongDouble p);

// The logarithms of tails. Student's side must be the lower, and the F distribution's the upper.
LongDouble log_chi_square_tail(Side side, Part part, LongDouble df, LongDouble x);
LongDouble log_student_tail(Side side, Part part, LongDouble df, LongDouble t);
LongDouble log_fisher_tail(Side side, Part part, LongDouble dfn, LongDouble dfd, LongDouble x);

// It is symmetric in the rate and x, so the only parameter with a derivative of its own is the
// shape.
LongDouble gamma_rate_tail(Side side, Part part, LongDouble rate, LongDouble shape, LongDouble x);

// The lower tail includes k.
LongDouble poisson_tail(Side side, Part part, LongDouble k, LongDouble m);
LongDouble binomial_tail(Side side, Part part, LongDouble k, LongDouble n, LongDouble p);
LongDouble negative_binomial_tail(Side side, Part part, LongDouble k, LongDouble n, LongDouble p);

}  // namespace ndfn::math::distributions
