#include "math/gamma/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(gamma::Kernels);

}  // namespace ndfn::math
