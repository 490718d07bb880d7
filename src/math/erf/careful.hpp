// The careful paths that wide.hpp and the C library lack.
#pragma once

#include "math/wide.hpp"

namespace ndfn::math::erf {

Wide dawsn(Wide x);
Wide erfi(Wide x);
double careful_owens_t(double h, double a);

}  // namespace ndfn::math::erf
