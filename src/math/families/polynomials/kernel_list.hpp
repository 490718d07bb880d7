#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::polynomials {

using Kernels = KernelList<
    struct Legendre, struct ChebyshevT, struct ChebyshevU, struct Hermite, struct HermiteNorm,
    struct Laguerre, struct GenLaguerre, struct Gegenbauer, struct Jacobi,
    struct AssociatedLegendre, struct GenLaguerreDerivative, struct GegenbauerDerivative,
    struct JacobiDerivative, struct GenLaguerreAlphaDerivative, struct GegenbauerAlphaDerivative,
    struct JacobiAlphaDerivative, struct JacobiBetaDerivative, struct AssociatedDerivative>;

}  // namespace ndfn::math::polynomials
