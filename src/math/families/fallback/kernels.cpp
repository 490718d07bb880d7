#include "math/families/fallback/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(fallback::Kernels);

}  // namespace ndfn::math
