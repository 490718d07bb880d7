#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::incomplete {

using Kernels = KernelList<struct Gammainc, struct Gammaincc, struct Gammaincinv,
                           struct Gammainccinv, struct LogGammainc, struct LogGammaincc,
                           struct Betainc, struct Betaincc, struct Betaincinv, struct Betainccinv>;

}  // namespace ndfn::math::incomplete
