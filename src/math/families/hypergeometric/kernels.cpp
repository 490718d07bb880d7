#include "math/families/hypergeometric/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(hypergeometric::Kernels);

}  // namespace ndfn::math
