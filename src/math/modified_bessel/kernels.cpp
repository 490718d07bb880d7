#include "math/modified_bessel/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(modified_bessel::Kernels);

}  // namespace ndfn::math
