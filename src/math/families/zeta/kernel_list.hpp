#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::zeta {

using Kernels =
    KernelList<struct Zeta, struct HurwitzZeta, struct ZetaDerivative, struct HurwitzZetaDerivative,
               struct HurwitzZetaQDerivative, struct Zetac>;

}  // namespace ndfn::math::zeta
