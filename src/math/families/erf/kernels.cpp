#include "math/families/erf/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(erf::Kernels);

}  // namespace ndfn::math
