// Every kernel of the family.
#pragma once

#include "math/incomplete/beta_kernel.hpp"
#include "math/incomplete/gamma_kernel.hpp"
#include "math/incomplete/kernel_list.hpp"

namespace ndfn::math::incomplete {

struct Gammainc : GammaKernel<GammaLaw, Side::lower> {};
struct Gammaincc : GammaKernel<GammaLaw, Side::upper> {};
struct Betainc : Kernel<3, BetaRegion<BetaLaw, Side::lower>> {};
struct Betaincc : Kernel<3, BetaRegion<BetaLaw, Side::upper>> {};

}  // namespace ndfn::math::incomplete
