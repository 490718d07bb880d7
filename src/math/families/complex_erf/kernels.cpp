#include "math/families/complex_erf/kernels.hpp"

#include "math/kernel/instantiate_complex.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(complex_erf::Kernels);

}  // namespace ndfn::math
