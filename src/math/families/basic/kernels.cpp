#include "math/families/basic/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(basic::Kernels);

}  // namespace ndfn::math
