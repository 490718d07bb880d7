#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::elementary {

using Kernels =
    KernelList<struct Sin, struct Cos, struct Tan, struct Sinpi, struct Cospi, struct Asin,
               struct Acos, struct Atan, struct Atan2, struct Sinh, struct Cosh, struct Tanh,
               struct Asinh, struct Acosh, struct Atanh, struct Exp, struct Exp2, struct Exp10,
               struct Expm1, struct Log, struct Log2, struct Log10, struct Log1p, struct Logaddexp,
               struct Sqrt, struct Rsqrt, struct Cbrt, struct Rcbrt, struct Hypot, struct Norm3d,
               struct Norm4d, struct Rhypot, struct Rnorm3d, struct Rnorm4d, struct Pow,
               struct Atan2Derivative, struct HypotDerivative, struct NormDerivative,
               struct RnormDerivative, struct PowDerivative, struct Sindg, struct Cosdg,
               struct Tandg, struct Powm1>;

}  // namespace ndfn::math::elementary
