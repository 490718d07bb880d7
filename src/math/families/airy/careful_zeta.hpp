// zeta = 2/3 t^(3/2), which is the Airy functions' exponent at t and their phase at -t.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::airy {

// As the sum of two parts, to 112 bits.
Pair<Wide> zeta_of(Wide t);

// Its cosine and sine, within 2^-55. From 2^38 on, t must be a double.
Pair<Wide> phase_of(Wide t);

}  // namespace ndfn::math::airy
