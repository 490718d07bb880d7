#include "math/elliptic/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(elliptic::Kernels);

}  // namespace ndfn::math
