#include "math/families/basic/kernels.hpp"

#include "math/kernel/stretch_loop.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(basic::Kernels);

}  // namespace ndfn::math
