#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::complex_bessel {

using Kernels =
    KernelList<struct Jv, struct Jve, struct Yv, struct Yve, struct Hankel1, struct Hankel1e,
               struct Hankel2, struct Hankel2e, struct Iv, struct Ive, struct Kv, struct Kve,
               struct SphericalJn, struct SphericalYn, struct SphericalIn, struct SphericalKn,
               struct RealHankel1, struct RealHankel1e, struct RealHankel2, struct RealHankel2e,
               struct AiryAi, struct AiryAip, struct AiryBi, struct AiryBip, struct OnlyCareful>;

}  // namespace ndfn::math::complex_bessel
