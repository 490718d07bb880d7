#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::erf {

using Kernels =
    KernelList<struct Erf, struct Erfc, struct Erfcx, struct Erfinv, struct Erfcinv, struct Ndtr,
               struct LogNdtr, struct Ndtri, struct Dawsn, struct Erfi, struct NdtriExp,
               struct OwensT, struct GaussianExcess, struct LogNdtrDerivative,
               struct DawsnDerivative, struct ErfcinvDerivative, struct NdtriDerivative>;

}  // namespace ndfn::math::erf
