#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::complex_erf {

using Kernels =
    KernelList<struct Wofz, struct WofzDerivative, struct Erf, struct Erfc, struct Dawsn,
               struct Ndtr, struct FresnelS, struct FresnelC, struct Voigt, struct VoigtDerivative,
               struct VoigtWidthDerivative, struct VoigtVarianceDerivative, struct Gaussian,
               struct NormalGaussian, struct ChirpS, struct ChirpC>;

}  // namespace ndfn::math::complex_erf
