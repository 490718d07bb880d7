#include "math/families/complex_elementary/kernels.hpp"

#include "math/kernel/instantiate_complex.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(complex_elementary::Kernels);

}  // namespace ndfn::math
