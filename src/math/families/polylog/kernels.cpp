#include "math/families/polylog/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(polylog::Kernels);

}  // namespace ndfn::math
