#include "math/families/noncentral/kernels.hpp"

#include "math/kernel/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(noncentral::Kernels);

}  // namespace ndfn::math
