// Euler's integrals at parameters of any size and sign, from the paths through their saddles.
#pragma once

#include "math/families/summation/careful_terms.hpp"

namespace ndfn::math::summation {

// The integral of t^(p - 1) (1 - t)^(q - 1) (1 - z t)^r from 0 to 1, over Gamma(p) Gamma(q), for
// z = 1 / (1 + gap) and gap = above / below > 0.
Found euler_integral(const Ball& p, const Ball& q, const Ball& r, const Ball& above,
                     const Ball& below, const Effort& effort);

// Kummer's M(a, b, x), for a b that is no pole, and U(a, b, x), for x > 0.
Found kummer_by_saddles(const Ball& a, const Ball& b, const Ball& x, const Effort& effort);
Found tricomi_by_saddles(const Ball& a, const Ball& b, const Ball& x, const Effort& effort);

}  // namespace ndfn::math::summation
