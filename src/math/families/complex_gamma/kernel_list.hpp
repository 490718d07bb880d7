#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::complex_gamma {

using Kernels =
    KernelList<struct Gamma, struct Rgamma, struct Loggamma, struct Polygamma, struct Zeta>;

}  // namespace ndfn::math::complex_gamma
