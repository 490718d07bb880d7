// This folder has no functions of its own. It holds what the rules for second derivatives share.
#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::fallback {

template <std::size_t Arity>
struct OnlyNan;

using Kernels = KernelList<OnlyNan<1>, OnlyNan<2>, OnlyNan<3>, OnlyNan<4>>;

}  // namespace ndfn::math::fallback
