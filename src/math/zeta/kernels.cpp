#include "math/zeta/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(zeta::Kernels);

}  // namespace ndfn::math
