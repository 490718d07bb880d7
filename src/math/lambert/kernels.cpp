#include "math/lambert/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(lambert::Kernels);

}  // namespace ndfn::math
