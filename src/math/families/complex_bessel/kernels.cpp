#include "math/families/complex_bessel/kernels.hpp"

#include "math/kernel/instantiate_complex.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(complex_bessel::Kernels);

}  // namespace ndfn::math
