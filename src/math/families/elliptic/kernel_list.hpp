#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::elliptic {

using Kernels = KernelList<struct Ellipk, struct Ellipkm1, struct Ellipe>;

}  // namespace ndfn::math::elliptic
