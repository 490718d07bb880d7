#include "math/families/polynomials/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(polynomials::Kernels);

}  // namespace ndfn::math
