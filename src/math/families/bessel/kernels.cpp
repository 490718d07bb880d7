#include "math/families/bessel/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(bessel::Kernels);

}  // namespace ndfn::math
