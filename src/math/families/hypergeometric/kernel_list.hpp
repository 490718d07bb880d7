#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::hypergeometric {

using Kernels = KernelList<struct Hyp0f1, struct Hyp0f1InX, struct Hyp0f1InB, struct Hyp1f1,
                           struct Hyp1f1InX, struct Hyp1f1InA, struct Hyp1f1InB>;

}  // namespace ndfn::math::hypergeometric
