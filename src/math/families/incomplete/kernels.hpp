// Every kernel of the family.
#pragma once

#include "math/families/incomplete/kernel_list.hpp"
#include "math/families/incomplete/kernel_quantile.hpp"

namespace ndfn::math::incomplete {

struct Gammainc : GammaKernel<GammaLaw, Side::lower> {};
struct Gammaincc : GammaKernel<GammaLaw, Side::upper> {};
struct Gammaincinv : Kernel<2, GammaQuantile<Side::lower>> {};
struct Gammainccinv : Kernel<2, GammaQuantile<Side::upper>> {};
struct LogGammainc : LogGammaKernel<Side::lower> {};
struct LogGammaincc : LogGammaKernel<Side::upper> {};
struct Betainc : Kernel<3, BetaRegion<BetaLaw, Side::lower>> {};
struct Betaincc : Kernel<3, BetaRegion<BetaLaw, Side::upper>> {};
struct Betaincinv : Kernel<3, BetaQuantile<Side::lower>> {};
struct Betainccinv : Kernel<3, BetaQuantile<Side::upper>> {};

}  // namespace ndfn::math::incomplete
