// 113-bit arithmetic, for the few steps of a careful path where long double is too short.
#pragma once

#include <cfloat>
#include <cmath>

#if LDBL_MANT_DIG >= 113

namespace ndfn::math::quad {
using Real = long double;
using std::atan2;
using std::cos;
using std::exp;
using std::log;
using std::log1p;
using std::remainder;
using std::sin;
using std::sqrt;
inline Real lgamma_r(Real x, int* sign) {
  return ::lgammal_r(x, sign);
}
}  // namespace ndfn::math::quad

#else

namespace ndfn::math::quad {
__extension__ using Real = __float128;
// glibc has these, but declares them for GCC alone.
Real atan2(Real y, Real x) noexcept __asm__("atan2f128");
Real cos(Real x) noexcept __asm__("cosf128");
Real exp(Real x) noexcept __asm__("expf128");
Real lgamma_r(Real x, int* sign) noexcept __asm__("lgammaf128_r");
Real log(Real x) noexcept __asm__("logf128");
Real log1p(Real x) noexcept __asm__("log1pf128");
Real remainder(Real x, Real y) noexcept __asm__("remainderf128");
Real sin(Real x) noexcept __asm__("sinf128");
Real sqrt(Real x) noexcept __asm__("sqrtf128");
}  // namespace ndfn::math::quad

#endif
