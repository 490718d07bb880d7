#include "math/bessel/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(bessel::Kernels);

}  // namespace ndfn::math
