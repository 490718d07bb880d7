#include "math/families/gauss/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(gauss::Kernels);

}  // namespace ndfn::math
