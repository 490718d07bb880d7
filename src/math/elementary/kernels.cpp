#include "math/elementary/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(elementary::Sin);
NDFN_INSTANTIATE(elementary::Cos);
NDFN_INSTANTIATE(elementary::Tan);
NDFN_INSTANTIATE(elementary::Sinpi);
NDFN_INSTANTIATE(elementary::Cospi);
NDFN_INSTANTIATE(elementary::Asin);
NDFN_INSTANTIATE(elementary::Acos);
NDFN_INSTANTIATE(elementary::Atan);
NDFN_INSTANTIATE(elementary::Atan2);
NDFN_INSTANTIATE(elementary::Sinh);
NDFN_INSTANTIATE(elementary::Cosh);
NDFN_INSTANTIATE(elementary::Tanh);
NDFN_INSTANTIATE(elementary::Asinh);
NDFN_INSTANTIATE(elementary::Acosh);
NDFN_INSTANTIATE(elementary::Atanh);
NDFN_INSTANTIATE(elementary::Exp);
NDFN_INSTANTIATE(elementary::Exp2);
NDFN_INSTANTIATE(elementary::Exp10);
NDFN_INSTANTIATE(elementary::Expm1);
NDFN_INSTANTIATE(elementary::Log);
NDFN_INSTANTIATE(elementary::Log2);
NDFN_INSTANTIATE(elementary::Log10);
NDFN_INSTANTIATE(elementary::Log1p);
NDFN_INSTANTIATE(elementary::Logaddexp);
NDFN_INSTANTIATE(elementary::Sqrt);
NDFN_INSTANTIATE(elementary::Rsqrt);
NDFN_INSTANTIATE(elementary::Cbrt);
NDFN_INSTANTIATE(elementary::Hypot);
NDFN_INSTANTIATE(elementary::Pow);
NDFN_INSTANTIATE(elementary::Atan2Slope);
NDFN_INSTANTIATE(elementary::HypotSlope);
NDFN_INSTANTIATE(elementary::PowSlope);

}  // namespace ndfn::math
