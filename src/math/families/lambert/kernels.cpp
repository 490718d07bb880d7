#include "math/families/lambert/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(lambert::Kernels);

}  // namespace ndfn::math
