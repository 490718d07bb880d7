#include "math/families/airy/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(airy::Kernels);

}  // namespace ndfn::math
