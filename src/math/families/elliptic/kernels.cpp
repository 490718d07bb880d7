#include "math/families/elliptic/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(elliptic::Kernels);

}  // namespace ndfn::math
