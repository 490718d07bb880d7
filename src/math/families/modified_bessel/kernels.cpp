#include "math/families/modified_bessel/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(modified_bessel::Kernels);

}  // namespace ndfn::math
