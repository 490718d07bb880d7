#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::complex_integrals {

using Kernels =
    KernelList<struct Exp1, struct Expi, struct Shi, struct Chi, struct Ci, struct Lambert>;

}  // namespace ndfn::math::complex_integrals
