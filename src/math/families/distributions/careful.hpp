// Each distribution as a case of the gamma or beta distribution, in long double. Part::in_a is the
// derivative in the first number of degrees of freedom, and Part::in_b in the second.
#pragma once

#include "math/families/incomplete/careful.hpp"

namespace ndfn::math::distributions {

using incomplete::Part;
using incomplete::Side;

Wide chi_square_tail(Side side, Part part, Wide df, Wide x);
Wide chi_square_quantile(Side side, Part part, Wide df, Wide p);
Wide student_tail(Side side, Part part, Wide df, Wide t);
Wide student_quantile(Side side, Part part, Wide df, Wide p);
Wide fisher_tail(Side side, Part part, Wide dfn, Wide dfd, Wide x);
Wide fisher_quantile(Side side, Part part, Wide dfn, Wide dfd, Wide p);

// The lower tail includes k.
Wide poisson_tail(Side side, Part part, Wide k, Wide m);
Wide binomial_tail(Side side, Part part, Wide k, Wide n, Wide p);

}  // namespace ndfn::math::distributions
