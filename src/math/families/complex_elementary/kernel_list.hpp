#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::complex_elementary {

using Kernels =
    KernelList<struct Product, struct Quotient, struct Sqrt, struct Exp, struct Exp2, struct Exp10,
               struct Expm1, struct Sinh, struct Cosh, struct Sinpi, struct Cospi, struct Tanh,
               struct Log, struct Log1p, struct Asin, struct Acos, struct Acosh, struct Atanh,
               struct Pow, struct Xlogy, struct Xlog1py>;

}  // namespace ndfn::math::complex_elementary
