#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::incomplete {

using Kernels = KernelList<
    struct Gammainc, struct Gammaincc, struct Gammaincinv, struct Gammainccinv, struct LogGammainc,
    struct LogGammaincc, struct Betainc, struct Betaincc, struct Betaincinv, struct Betainccinv,
    struct GammaincInA, struct GammaincInX, struct GammaincinvInA, struct GammaincinvInP,
    struct GammainccinvInA, struct GammainccinvInP, struct LogGammaincInA, struct LogGammaincInX,
    struct LogGammainccInA, struct LogGammainccInX, struct BetaincInA, struct BetaincInB,
    struct BetaincInX, struct BetaincinvInA, struct BetaincinvInB, struct BetaincinvInP,
    struct BetainccinvInA, struct BetainccinvInB, struct BetainccinvInP, struct LogBetainc,
    struct LogBetaincInA, struct LogBetaincInB, struct LogBetaincInX, struct LogBetaincc,
    struct LogBetainccInA, struct LogBetainccInB, struct LogBetainccInX>;

}  // namespace ndfn::math::incomplete
