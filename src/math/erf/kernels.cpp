#include "math/erf/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(erf::Kernels);

}  // namespace ndfn::math
