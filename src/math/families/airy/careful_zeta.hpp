// zeta = 2/3 t^(3/2), which is the Airy functions' exponent at t and their phase at -t.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::airy {

// As the sum of two parts, to 112 bits.
Pair<LongDouble> zeta_of(LongDouble t);

// Its cosine and sine, within 2^-55.
Pair<LongDouble> phase_of(LongDouble t);

}  // namespace ndfn::math::airy
