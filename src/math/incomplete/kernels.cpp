#include "math/incomplete/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(incomplete::Kernels);

}  // namespace ndfn::math
