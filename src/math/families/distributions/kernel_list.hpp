#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::distributions {

using Kernels = KernelList<struct Chdtr, struct Chdtrc, struct Chdtri, struct Stdtr, struct Stdtrit,
                           struct Fdtr, struct Fdtrc, struct Fdtri, struct Pdtr, struct Pdtrc,
                           struct Bdtr, struct Bdtrc>;

}  // namespace ndfn::math::distributions
