#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::zeta {

using Kernels = KernelList<struct Zeta, struct HurwitzZeta, struct ZetaDerivative,
                           struct HurwitzZetaDerivative, struct HurwitzZetaQDerivative>;

}  // namespace ndfn::math::zeta
