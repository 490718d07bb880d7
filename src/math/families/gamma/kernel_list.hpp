#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::gamma {

using Kernels = KernelList<struct Gamma, struct Rgamma, struct Gammaln, struct Digamma, struct Beta,
                           struct Betaln, struct Gammasgn, struct Polygamma, struct Poch,
                           struct Binom, struct RgammaDerivative, struct BetaDerivative,
                           struct BetalnDerivative, struct PochDerivative, struct PochMDerivative,
                           struct BinomDerivative, struct BinomKDerivative, struct Factorial>;

}  // namespace ndfn::math::gamma
