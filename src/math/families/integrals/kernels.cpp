#include "math/families/integrals/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(integrals::Kernels);

}  // namespace ndfn::math
