#include "math/distributions/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(distributions::Kernels);

}  // namespace ndfn::math
