#include "math/integrals/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(integrals::Kernels);

}  // namespace ndfn::math
