#include "math/airy/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(airy::Kernels);

}  // namespace ndfn::math
