#include "math/families/harmonics/kernels.hpp"

#include "math/kernel/instantiate_complex.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(harmonics::Kernels);

}  // namespace ndfn::math
