#include "math/families/elementary/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(elementary::Kernels);

}  // namespace ndfn::math
