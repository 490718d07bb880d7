#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::bessel {

using Kernels = KernelList<struct J0, struct J1, struct Y0, struct Y1, struct Jn, struct Yn,
                           struct Jv, struct Yv, struct SphericalJn, struct SphericalYn,
                           struct Jinc, struct Derivative, struct WholeDerivative>;

}  // namespace ndfn::math::bessel
