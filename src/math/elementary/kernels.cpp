#include "math/elementary/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(elementary::Kernels);

}  // namespace ndfn::math
