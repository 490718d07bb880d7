#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::information {

using Kernels =
    KernelList<struct Expit, struct LogExpit, struct Logit, struct Exprel, struct Sinc, struct Entr,
               struct Xlogy, struct Xlog1py, struct RelEntr, struct KlDiv, struct Boxcox,
               struct InvBoxcox, struct Huber, struct PseudoHuber, struct ExprelDerivative,
               struct SincDerivative, struct LogRatio, struct RelEntrDerivative,
               struct BoxcoxLmbdaDerivative, struct InvBoxcoxDerivative,
               struct InvBoxcoxLmbdaDerivative, struct Boxcox1p, struct InvBoxcox1p>;

}  // namespace ndfn::math::information
