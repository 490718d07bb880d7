#include "math/families/complex_gamma/kernels.hpp"

#include "math/kernel/instantiate_complex.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(complex_gamma::Kernels);

}  // namespace ndfn::math
