#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::airy {

using Kernels = KernelList<struct Ai, struct Aip, struct Bi, struct Bip, struct AipDerivative>;

}  // namespace ndfn::math::airy
