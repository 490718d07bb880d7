#include "math/families/zeta/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(zeta::Kernels);

}  // namespace ndfn::math
