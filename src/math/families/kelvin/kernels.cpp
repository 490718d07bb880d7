#include "math/families/kelvin/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(kelvin::Kernels);

}  // namespace ndfn::math
