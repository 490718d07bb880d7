#include "math/polynomials/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(polynomials::Kernels);

}  // namespace ndfn::math
