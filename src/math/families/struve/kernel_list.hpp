#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::struve {

using Kernels = KernelList<struct Struve, struct Modstruve>;

}  // namespace ndfn::math::struve
