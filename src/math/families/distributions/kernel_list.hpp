#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::distributions {

using Kernels =
    KernelList<struct Chdtr, struct Chdtrc, struct Chdtri, struct Stdtr, struct Stdtrit,
               struct Fdtr, struct Fdtrc, struct Fdtri, struct Pdtr, struct Pdtrc, struct Bdtr,
               struct Bdtrc, struct ChdtrInDf, struct ChdtrInX, struct ChdtriInDf, struct ChdtriInP,
               struct StdtrInDf, struct StdtrInT, struct StdtritInDf, struct StdtritInP,
               struct FdtrInDfn, struct FdtrInDfd, struct FdtrInX, struct FdtriInDfn,
               struct FdtriInDfd, struct FdtriInP, struct PdtrInM, struct BdtrInP, struct BdtrcInP,
               struct Nbdtr, struct Nbdtrc, struct NbdtrInP, struct Gdtr, struct Gdtrc,
               struct GdtrInB, struct GdtrInX, struct LogChdtrc, struct LogChdtrcInDf,
               struct LogChdtrcInX, struct LogStdtr, struct LogStdtrInDf, struct LogStdtrInT,
               struct LogFdtrc, struct LogFdtrcInDfn, struct LogFdtrcInDfd, struct LogFdtrcInX,
               struct Kolmogorov, struct Kolmogi>;

}  // namespace ndfn::math::distributions
