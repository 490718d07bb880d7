// Written by `scripts/coefficients.py core`. Do not edit.
#pragma once

#include "math/core/polynomial.hpp"

// clang-format off
namespace ndfn::math::fits {

// log((1 + s) / (1 - s)) = 2 s + s z p(z), with z = s^2; the error is relative
// Fitted on [0, 0.0294402].
inline constexpr Polynomial<7> log_series{
     /* error */ 1.9e-18,
     {0x1.5555555555592p-1, 0x1.999999997fd80p-2, 0x1.24924941f49b3p-2,
      0x1.c71c52064fa39p-3, 0x1.74663f9396b8cp-3, 0x1.39a1a8791e53ep-3,
      0x1.2f0624af94b43p-3}};

// log(1 + f) = f + f^2 p(f), for the single grade alone; the error is relative
// Fitted on [-0.292964, 0.414355].
inline constexpr Polynomial<13> log1p_series{
     /* error */ 2.9e-12,
     {-0x1.fffffffeed219p-2, 0x1.555555652fbecp-2, -0x1.0000015995273p-2,
      0x1.9999889a1d78bp-3, -0x1.5554686103d0fp-3, 0x1.2494e34d25281p-3,
      -0x1.0022b82c7f484p-3, 0x1.c6e45000523d4p-4, -0x1.94b3c339d08ffp-4,
      0x1.71df3fa57a124p-4, -0x1.7daf9131d418bp-4, 0x1.77cc9923c48dbp-4,
      -0x1.8c7fd2ab09c6bp-5}};

// log((1 + s) / (1 - s)) = 2 s + s z (2/3 + z p(z)), with z = s^2; the error is relative
// Fitted on [0, 0.0294402].
inline constexpr Polynomial<7> long_log_series{
     /* error */ 1.6e-20,
     {0x1.9999999999b30p-2, 0x1.2492492457d15p-2, 0x1.c71c722d6c76ap-3,
      0x1.745ce9e1469c5p-3, 0x1.3b1eec6c703bep-3, 0x1.0f7fe087187cdp-3,
      0x1.0e4302e1d99d7p-3}};

// exp(r) = 1 + r + r^2 p(r); the error is relative to exp(r)
// Fitted on [-0.346608, 0.346608].
inline constexpr Fit<5, 10> exp_series{
    {/* single error */ 3.2e-09,
     {0x1.fffffb9aec861p-2, 0x1.5554915065e0ep-3, 0x1.5558f1161d571p-5,
      0x1.1239e47e77f38p-7, 0x1.6a24775400fcap-10}},
    {/* full error */ 1.2e-17,
     {0x1.000000000000ap-1, 0x1.55555555554fap-3, 0x1.5555555550871p-5,
      0x1.11111111279c9p-7, 0x1.6c16c1842c930p-10, 0x1.a01a012b1f4b1p-13,
      0x1.a0199a058b3aap-16, 0x1.71df237156465p-19, 0x1.28ad79350d87bp-22,
      0x1.ad829757678eap-26}}};

// exp(r) = 1 + r + r^2 p(r); the error is relative to expm1(r)
// Fitted on [-0.346608, 0.346608].
inline constexpr Fit<6, 11> expm1_series{
    {/* single error */ 2.5e-10,
     {0x1.00000025e1882p-1, 0x1.555554ed88a08p-3, 0x1.5554b12e9952fp-5,
      0x1.11118b916903ep-7, 0x1.6d7201bd31072p-10, 0x1.a03077d1391e3p-13}},
    {/* full error */ 9.7e-19,
     {0x1.0000000000000p-1, 0x1.5555555555559p-3, 0x1.555555555553fp-5,
      0x1.111111110f6dbp-7, 0x1.6c16c16c1f04fp-10, 0x1.a01a01afd377cp-13,
      0x1.a01a017bcd27ap-16, 0x1.71ddf87fb605bp-19, 0x1.27e53627fddd8p-22,
      0x1.af5e7358d4e55p-26, 0x1.1ee88248bc8b4p-29}}};

// 2^r = 1 + r p(r); the error is relative
// Fitted on [-0.5, 0.5].
inline constexpr Fit<6, 11> exp2_series{
    {/* single error */ 2.1e-09,
     {0x1.62e430af20dfbp-1, 0x1.ebfbdc3c26cb2p-3, 0x1.c6aee8922d445p-5,
      0x1.3b2d4cef7d6a6p-7, 0x1.5f3e51b0fc23bp-10, 0x1.41fbc0098ed9bp-13}},
    {/* full error */ 2.9e-17,
     {0x1.62e42fefa39efp-1, 0x1.ebfbdff82c5a4p-3, 0x1.c6b08d7049fe8p-5,
      0x1.3b2ab6fba0110p-7, 0x1.5d87fe78cd6c3p-10, 0x1.4309130eda482p-13,
      0x1.ffcbfba9817b7p-17, 0x1.62bfc79a3c14ap-20, 0x1.b5267ce0c8951p-24,
      0x1.e61b541a330e9p-28, 0x1.e79bb5a547545p-32}}};

// sinh(r) = r + r z p(z), with z = r^2; the error is relative
// Fitted on [0, 0.120137].
inline constexpr Fit<3, 5> sinh_series{
    {/* single error */ 5.5e-12,
     {0x1.555555735e389p-3, 0x1.1110b209440ffp-7, 0x1.a16f89853a515p-13}},
    {/* full error */ 6.2e-19,
     {0x1.5555555555559p-3, 0x1.111111110f6cdp-7, 0x1.a01a01afd8feap-13,
      0x1.71ddf871bfee2p-19, 0x1.af5e8b8b2650dp-26}}};

// cosh(r) = 1 + z p(z), with z = r^2
// Fitted on [0, 0.120137].
inline constexpr Fit<3, 5> cosh_series{
    {/* single error */ 5.0e-11,
     {0x1.00000043fab88p-1, 0x1.55547ecd6e09cp-5, 0x1.6d979123ce4bap-10}},
    {/* full error */ 8.3e-18,
     {0x1.000000000000cp-1, 0x1.555555554ff8dp-5, 0x1.6c16c185c2ec1p-10,
      0x1.a01996561bf72p-16, 0x1.28b079d3c7fffp-22}}};

// sin(r) = r + r z p(z), with z = r^2; the error is relative
// Fitted on [0, 0.616974].
inline constexpr Fit<4, 6> sin_series{
    {/* single error */ 5.4e-12,
     {-0x1.5555554c6ff34p-3, 0x1.1111086910fa8p-7, -0x1.a00f7e1bca3bep-13,
      0x1.6cd1b26fea2c6p-19}},
    {/* full error */ 1.1e-17,
     {-0x1.5555555555548p-3, 0x1.111111110f7cap-7, -0x1.a01a019bfd1f8p-13,
      0x1.71de35671a203p-19, -0x1.ae5e59fc4c5fbp-26, 0x1.5d8fa53060facp-33}}};

// sin(r) = r + r z p(z), with z = r^2; the error is relative
// Fitted on [0, 2.46789].
inline constexpr Polynomial<5> half_turn_sin_series{
     /* error */ 2.5e-11,
     {-0x1.5555554765d2dp-3, 0x1.11110c48f66ecp-7, -0x1.a017d94580306p-13,
      0x1.71707434a3abdp-19, -0x1.9a67756a01b96p-26}};

// cos(r) = 1 - z/2 + z^2 p(z), with z = r^2; the error is relative
// Fitted on [0, 0.616974].
inline constexpr Fit<3, 6> cos_series{
    {/* single error */ 1.2e-10,
     {0x1.55554a1033f8dp-5, -0x1.6c0c32f09761dp-10, 0x1.99eb64a159f8cp-16}},
    {/* full error */ 1.2e-18,
     {0x1.555555555554bp-5, -0x1.6c16c16c14f8ap-10, 0x1.a01a019c83990p-16,
      -0x1.27e4f7ea3cf96p-22, 0x1.1ee9d756048b5p-29, -0x1.8fa467a131cc0p-37}}};

// atan(r) = r + r z p(z), with z = r^2; the error is relative
// Fitted on [0, 0.25].
inline constexpr Fit<6, 12> atan_series{
    {/* single error */ 2.7e-10,
     {-0x1.5555510850ff4p-2, 0x1.9996ecd4dac5ap-3, -0x1.244acadaa940cp-3,
      0x1.c02479a3369d3p-4, -0x1.4706d922f2bd3p-4, 0x1.3d38461f0edebp-5}},
    {/* full error */ 4.5e-18,
     {-0x1.5555555555516p-2, 0x1.9999999991159p-3, -0x1.249249215e4ddp-3,
      0x1.c71c7091083a5p-4, -0x1.745cf4cdf9e0ap-4, 0x1.3b113de8d7892p-4,
      -0x1.10f3209544cdbp-4, 0x1.dfe98a6d5dbd4p-5, -0x1.a398b353344fcp-5,
      0x1.56f69180bd115p-5, -0x1.c182390565403p-6, 0x1.4b873b287f5dap-7}}};

// asin(r) = r + r z p(z), with z = r^2; the error is relative
// Fitted on [0, 0.25].
inline constexpr Fit<6, 13> asin_series{
    {/* single error */ 2.9e-10,
     {0x1.55554c5f44ccap-3, 0x1.33387cd189a80p-4, 0x1.6caeca474a063p-5,
      0x1.0491e0da8a388p-5, 0x1.d91c00d0b18a3p-7, 0x1.3356fbf8f5abap-5}},
    {/* full error */ 2.0e-18,
     {0x1.5555555555577p-3, 0x1.333333332e102p-4, 0x1.6db6db721433dp-5,
      0x1.f1c71a945bc80p-6, 0x1.6e8bdeef4a64fp-6, 0x1.1c49ef645e361p-6,
      0x1.ca1fa31216c2fp-7, 0x1.7584e3f0e3227p-7, 0x1.613ff6bce3717p-7,
      0x1.e5c4c13335ceep-9, 0x1.63aa850e11277p-6, -0x1.5810706a0ec4bp-6,
      0x1.0b4c659a47433p-5}}};

// m^(-1/3) = p(m), as a first guess; the error is relative
// Fitted on [1, 2].
inline constexpr Polynomial<6> inverse_cbrt{
     /* error */ 6.0e-06,
     {0x1.c7f368c6fa940p+0, -0x1.90e74be9706b9p+0, 0x1.3e68c5affc009p+0,
      -0x1.321c6be10a009p-1, 0x1.3fa2768d4dabbp-3, -0x1.16d6f96048801p-6}};

}  // namespace ndfn::math::fits

namespace ndfn::math::constants {

// log(2). Any exponent of a double times the high part is exact.
inline constexpr double ln2_high = 0x1.62e42fefa3800p-1;
inline constexpr double ln2_low = 0x1.ef35793c76730p-45;

// log(2), likewise for a float.
inline constexpr double f32_ln2_high = 0x1.62e4000000000p-1;
inline constexpr double f32_ln2_low = 0x1.7f7d1cf79abcap-20;

// log10(2), likewise.
inline constexpr double lg2_high = 0x1.34413509f7800p-2;
inline constexpr double lg2_low = 0x1.fef311f12b358p-46;

// log(10).
inline constexpr double ln10_high = 0x1.26bb1bbb55516p+1;
inline constexpr double ln10_low = -0x1.f48ad494ea3e9p-53;

// 1 / log(2).
inline constexpr double log2e_high = 0x1.71547652b82fep+0;
inline constexpr double log2e_low = 0x1.777d0ffda0d24p-56;

// 1 / log(10).
inline constexpr double log10e_high = 0x1.bcb7b1526e50ep-2;
inline constexpr double log10e_low = 0x1.95355baaafad3p-57;

// 2 / 3.
inline constexpr double two_thirds_high = 0x1.5555555555555p-1;
inline constexpr double two_thirds_low = 0x1.5555555555555p-55;

// The cube root of 2.
inline constexpr double cbrt2_high = 0x1.428a2f98d728bp+0;
inline constexpr double cbrt2_low = -0x1.ddc22548ea41ep-56;

// pi. The high part ends in three zero bits.
inline constexpr double pi_high = 0x1.921fb54442d18p+1;
inline constexpr double pi_low = 0x1.1a62633145c07p-53;

// pi, with two parts that are floats.
inline constexpr double f32_pi_high = 0x1.921fb60000000p+1;
inline constexpr double f32_pi_middle = -0x1.777a5c0000000p-24;
inline constexpr double f32_pi_low = -0x1.ee59d9cceba40p-49;

// pi / 2. A whole number under 2^20 times either of the first two parts is exact.
inline constexpr double right_angle_high = 0x1.921fb54400000p+0;
inline constexpr double right_angle_middle = 0x1.0b4611a600000p-34;
inline constexpr double right_angle_low = 0x1.3198a2e037073p-69;

// 2 / pi, enough to reduce any double.
inline constexpr std::uint64_t two_over_pi_digits[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
      0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c,
      0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
      0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
      0x56033046fc7b6bab};

}  // namespace ndfn::math::constants
// clang-format on
