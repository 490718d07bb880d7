#include "math/families/information/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(information::Kernels);

}  // namespace ndfn::math
