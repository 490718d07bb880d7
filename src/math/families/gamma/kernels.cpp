#include "math/families/gamma/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(gamma::Kernels);

}  // namespace ndfn::math
