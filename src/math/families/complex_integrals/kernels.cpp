#include "math/families/complex_integrals/kernels.hpp"

#include "math/kernel/instantiate_complex.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(complex_integrals::Kernels);

}  // namespace ndfn::math
