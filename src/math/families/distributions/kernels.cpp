#include "math/families/distributions/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(distributions::Kernels);

}  // namespace ndfn::math
