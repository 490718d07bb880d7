// Written by `scripts/coefficients.py elementary`. Do not edit.
#pragma once

#include "math/polynomial.hpp"

// clang-format off
namespace ndfn::math::fits {

// log((1 + s) / (1 - s)) = 2 s + s z p(z), with z = s^2; the error is relative
// Fitted on [0, 0.0294402].
inline constexpr Fit<4, 7> log_series{
    {/* single error */ 5.0e-12,
     {0x1.555554fd94b05p-1, 0x1.999a7a9ab1ef6p-2, 0x1.2438d3503937bp-2,
      0x1.e2f7123370a90p-3}},
    {/* full error */ 2.0e-18,
     {0x1.5555555555592p-1, 0x1.999999997fd74p-2, 0x1.24924941f5035p-2,
      0x1.c71c520611e65p-3, 0x1.74663f9dbf387p-3, 0x1.39a1a7960eeabp-3,
      0x1.2f062ce690fb7p-3}}};

}  // namespace ndfn::math::fits
// clang-format on
