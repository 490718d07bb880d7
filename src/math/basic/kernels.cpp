#include "math/basic/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(basic::Kernels);

}  // namespace ndfn::math
