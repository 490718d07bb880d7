#include "math/families/incomplete/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(incomplete::Kernels);

}  // namespace ndfn::math
