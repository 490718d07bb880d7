// Written by `scripts/coefficients.py f32`. Do not edit.
#pragma once

#include "math/core/polynomial.hpp"

// clang-format off
namespace ndfn::math::fits {

// log(1 + r) = r + r^2 p(r); the error is relative
// Fitted on [-0.0703125, 0.0664062].
inline constexpr Polynomial<5> f32_log_series{
     /* error */ 6.0e-10,
     {-0x1.0000003498501p-1, 0x1.5554fb589e140p-2, -0x1.fffb200ae3912p-3,
      0x1.9b80257ebd831p-3, -0x1.5ac29fd64d405p-3}};

}  // namespace ndfn::math::fits
// clang-format on
