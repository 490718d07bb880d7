#include "math/families/struve/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(struve::Kernels);

}  // namespace ndfn::math
