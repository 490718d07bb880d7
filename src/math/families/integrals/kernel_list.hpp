#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::integrals {

using Kernels = KernelList<struct Exp1, struct Expi, struct Expn, struct Shi, struct Chi, struct Si,
                           struct Ci, struct FresnelS, struct FresnelC, struct Spence>;

}  // namespace ndfn::math::integrals
