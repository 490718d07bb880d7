#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::harmonics {

using Kernels = KernelList<struct SphLegendre, struct Azimuthal>;

}  // namespace ndfn::math::harmonics
