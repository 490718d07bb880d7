#include "math/information/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(information::Kernels);

}  // namespace ndfn::math
