#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::bessel {

using Kernels =
    KernelList<struct J0, struct J1, struct Y0, struct Y1, struct Jn, struct Yn, struct Jv,
               struct Yv, struct SphericalJn, struct SphericalYn, struct Jinc, struct JnDerivative,
               struct YnDerivative, struct JvDerivative, struct YvDerivative,
               struct SphericalJnDerivative, struct SphericalYnDerivative, struct JvOrderDerivative,
               struct YvOrderDerivative>;

}  // namespace ndfn::math::bessel
