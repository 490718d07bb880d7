#pragma once

#include "math/block_kernel.hpp"

namespace ndfn::math::incomplete {

using Kernels = KernelList<struct Gammainc, struct Gammaincc, struct Betainc, struct Betaincc>;

}  // namespace ndfn::math::incomplete
