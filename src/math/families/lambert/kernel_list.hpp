#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::lambert {

using Kernels = KernelList<struct Lambertw, struct LambertwM1, struct Wrightomega,
                           struct LambertwDerivative, struct LambertwM1Derivative>;

}  // namespace ndfn::math::lambert
