// Written by `scripts/coefficients.py complex`. Do not edit.
#pragma once

#include "math/core/polynomial.hpp"

// clang-format off
namespace ndfn::math::fits {

// atan(r) = r + r z p(z), with z = r^2; the error is relative
// Fitted on [0, 0.00390703].
inline constexpr Polynomial<6> small_atan_series{
     /* error */ 6.8e-20,
     {-0x1.5555555555555p-2, 0x1.999999999983ep-3, -0x1.24924924057d5p-3,
      0x1.c71c6e80932bfp-4, -0x1.745828451702cp-4, 0x1.376ac9b512de6p-4}};

}  // namespace ndfn::math::fits

namespace ndfn::math::constants {

// pi / 2 to 159 bits.
inline constexpr double quarter_turn_high = 0x1.921fb54442d18p+0;
inline constexpr double quarter_turn_middle = 0x1.1a62633145c07p-54;
inline constexpr double quarter_turn_low = -0x1.f1976b7ed8fbcp-110;

// 1 / pi.
inline constexpr double inverse_pi_high = 0x1.45f306dc9c883p-2;
inline constexpr double inverse_pi_low = -0x1.6b01ec5417056p-56;

// 1 / sqrt(pi).
inline constexpr double inverse_root_pi_high = 0x1.20dd750429b6dp-1;
inline constexpr double inverse_root_pi_low = 0x1.1ae3a914fed80p-57;

// log(2).
inline constexpr double log_two_high = 0x1.62e42fefa39efp-1;
inline constexpr double log_two_low = 0x1.abc9e3b39803fp-56;

// log(2 pi).
inline constexpr double log_two_pi_high = 0x1.d67f1c864beb5p+0;
inline constexpr double log_two_pi_low = -0x1.65b5a1b7ff5dfp-54;

// Euler's constant.
inline constexpr double euler_gamma_high = 0x1.2788cfc6fb619p-1;
inline constexpr double euler_gamma_low = -0x1.6cb90701fbfabp-58;

// 1 / e.
inline constexpr double inverse_e_high = 0x1.78b56362cef38p-2;
inline constexpr double inverse_e_low = -0x1.ca8a4270fadf5p-57;

// sqrt(1 / 2).
inline constexpr double root_half_high = 0x1.6a09e667f3bcdp-1;
inline constexpr double root_half_low = -0x1.bdd3413b26456p-55;

// Ai(0).
inline constexpr double airy_at_zero_high = 0x1.6b8c7962715b8p-2;
inline constexpr double airy_at_zero_low = 0x1.7a96d7bb04e65p-56;

// -Ai'(0).
inline constexpr double airy_fall_at_zero_high = 0x1.0907f42b70f8bp-2;
inline constexpr double airy_fall_at_zero_low = -0x1.d1459035afde2p-56;

// atan(1 / 8).
inline constexpr double atan_1_high = 0x1.fd5ba9aac2f6ep-4;
inline constexpr double atan_1_low = -0x1.cd37686760c17p-59;

// atan(2 / 8).
inline constexpr double atan_2_high = 0x1.f5b75f92c80ddp-3;
inline constexpr double atan_2_low = 0x1.8ab6e3cf7afbdp-57;

// atan(3 / 8).
inline constexpr double atan_3_high = 0x1.6f61941e4def1p-2;
inline constexpr double atan_3_low = -0x1.c63aae6f6e918p-56;

// atan(4 / 8).
inline constexpr double atan_4_high = 0x1.dac670561bb4fp-2;
inline constexpr double atan_4_low = 0x1.a2b7f222f65e2p-56;

// atan(5 / 8).
inline constexpr double atan_5_high = 0x1.1e00babdefeb4p-1;
inline constexpr double atan_5_low = -0x1.928df287a668fp-58;

// atan(6 / 8).
inline constexpr double atan_6_high = 0x1.4978fa3269ee1p-1;
inline constexpr double atan_6_low = 0x1.2419a87f2a458p-56;

// atan(7 / 8).
inline constexpr double atan_7_high = 0x1.700a7c5784634p-1;
inline constexpr double atan_7_low = -0x1.8c34d25aadef6p-56;

// atan(8 / 8).
inline constexpr double atan_8_high = 0x1.921fb54442d18p-1;
inline constexpr double atan_8_low = 0x1.1a62633145c07p-55;

}  // namespace ndfn::math::constants
// clang-format on
