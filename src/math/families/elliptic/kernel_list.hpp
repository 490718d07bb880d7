#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::elliptic {

using Kernels =
    KernelList<struct Ellipk, struct Ellipkm1, struct Ellipe, struct Ellipkinc, struct Ellipeinc,
               struct Sn, struct Cn, struct Dn, struct Rc, struct Rf, struct Rd, struct Rg,
               struct Rj, struct Ellipkm1Derivative, struct Ellipem1Derivative,
               struct EllipkincDerivative, struct EllipkincMDerivative, struct EllipeincDerivative,
               struct EllipeincMDerivative, struct SnMDerivative, struct CnMDerivative,
               struct DnMDerivative, struct RcDerivative, struct RcYDerivative, struct RfDerivative,
               struct RdDerivative, struct RdZDerivative, struct RgDerivative, struct RjDerivative,
               struct RjPDerivative, struct Agm, struct AgmInA, struct AgmInATwice,
               struct AgmInBoth>;

}  // namespace ndfn::math::elliptic
