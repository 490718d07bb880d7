#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::modified_bessel {

using Kernels = KernelList<struct I0, struct I1, struct I0e, struct I1e, struct K0, struct K1,
                           struct K0e, struct K1e, struct Kn, struct Iv, struct Ive, struct Kv,
                           struct Kve, struct SphericalIn, struct SphericalKn, struct LogIv,
                           struct LogKv, struct Estimated>;

}  // namespace ndfn::math::modified_bessel
