// Written by `scripts/coefficients.py bessel`. Do not edit.
#pragma once

#include "math/polynomial.hpp"

// clang-format off
namespace ndfn::math::fits {

// J0(x) = p(x^2 - 12.5)
// Fitted on [-12.5, 12.5].
inline constexpr Fit<11, 13> j0_near{
    {/* single error */ 1.4e-13,
     {-0x1.89fa76fbde181p-2, -0x1.1bc729712e98ap-6, 0x1.298cf69ed20c3p-8,
      -0x1.82bdbc2cc30bdp-13, 0x1.d5724ec639184p-19, -0x1.52c2dbd5d0c34p-25,
      0x1.46f540ff2b296p-32, -0x1.c58c357567c3ap-40, 0x1.daed1817307bcp-48,
      -0x1.8614f038934f1p-56, 0x1.010696a652155p-64}},
    {/* full error */ 1.0e-16,
     {-0x1.89fa76fbde14cp-2, -0x1.1bc72971267d0p-6, 0x1.298cf69ed1baep-8,
      -0x1.82bdbc2d47e31p-13, 0x1.d5724ec663645p-19, -0x1.52c2db89a3391p-25,
      0x1.46f540de44b0bp-32, -0x1.c58cc419a128fp-40, 0x1.daed7610dec0ep-48,
      -0x1.852b3bb093b71p-56, 0x1.0089626f9f988p-64, -0x1.1679c544552c6p-73,
      0x1.f94378546a14bp-83}}};

// Y0(x) = 2/pi (log(x/4) J0(x)) + p(x^2 - 12.5)
// Fitted on [-12.5, 12.5].
inline constexpr Fit<11, 14> y0_near{
    {/* single error */ 1.5e-13,
     {0x1.2743651e3e8bbp-3, -0x1.98c4b3c1041fdp-5, 0x1.04e8784259780p-10,
      0x1.2f6743315fa59p-15, -0x1.8d870b3e7f784p-20, 0x1.8ad6ea9fa7622p-26,
      -0x1.ce23f0705bc2bp-33, 0x1.6ec9c2ecc4518p-40, -0x1.a959aba431228p-48,
      0x1.7b121fa0d1be6p-56, -0x1.0b123d3601312p-64}},
    {/* full error */ 5.0e-17,
     {0x1.2743651e3e842p-3, -0x1.98c4b3c10894ep-5, 0x1.04e878425aef8p-10,
      0x1.2f674333a7dc6p-15, -0x1.8d870b3ee124fp-20, 0x1.8ad6e9f828258p-26,
      -0x1.ce23f02460c09p-33, 0x1.6eca5fb8aa480p-40, -0x1.a95a18289f2adp-48,
      0x1.7a114bb9a6561p-56, -0x1.0a81a8a8630bfp-64, 0x1.31c7aa2fe37dbp-73,
      -0x1.23baf81194c37p-82, 0x1.d567707b5cba9p-92}}};

// J1(x) = x p(x^2 - 12.5)
// Fitted on [-12.5, 12.5].
inline constexpr Fit<10, 13> j1_near{
    {/* single error */ 4.8e-13,
     {0x1.1bc7297136b3cp-5, -0x1.298cf69ed25b6p-6, 0x1.220e4d214fe01p-10,
      -0x1.d5724ec61d8fbp-16, 0x1.a77392f4128c4p-22, -0x1.ea6fe193661bap-29,
      0x1.8cda8f93faab1p-36, -0x1.daed012c02fc5p-44, 0x1.b6f4c3d9c0ca4p-52,
      -0x1.415930db27acbp-60}},
    {/* full error */ 2.5e-17,
     {0x1.1bc72971267d4p-5, -0x1.298cf69ed1baep-6, 0x1.220e4d21f5e5ep-10,
      -0x1.d5724ec663646p-16, 0x1.a773926c12082p-22, -0x1.ea6fe14d66e8dp-29,
      0x1.8cdb2b8a9f6d4p-36, -0x1.daed7611231e6p-44, 0x1.b5d0cc96eb0cep-52,
      -0x1.40abba8f34981p-60, 0x1.7e62aadb70300p-69, -0x1.7af3defe080e2p-78,
      0x1.3c660c7700e89p-87}}};

// Y1(x) = 2/pi (log(x/4) J1(x) - 1/x) + x p(x^2 - 12.5)
// Fitted on [-12.5, 12.5].
inline constexpr Fit<10, 13> y1_near{
    {/* single error */ 5.2e-13,
     {0x1.5cd17a8061ccbp-3, -0x1.1e6c9e6d7c2f2p-7, -0x1.1af064e7659f9p-14,
      0x1.3738154b4c6c3p-17, -0x1.b2308b09fddd0p-23, 0x1.3ebb0ba1936e5p-29,
      -0x1.2deea195b537bp-36, 0x1.95ac0d1783980p-44, -0x1.9a8cc7cef2847p-52,
      0x1.4369e9e8fed51p-60}},
    {/* full error */ 2.1e-17,
     {0x1.5cd17a8066230p-3, -0x1.1e6c9e6d7d991p-7, -0x1.1af064f28029ep-14,
      0x1.3738154be9f09p-17, -0x1.b23089e6ed048p-23, 0x1.3ebb0b52a165cp-29,
      -0x1.2def4879d371bp-36, 0x1.95ac90ee3aefcp-44, -0x1.99545dc9618cdp-52,
      0x1.42a646e9dab17p-60, -0x1.9921e245fafa7p-69, 0x1.ab65259c19c11p-78,
      -0x1.758c413cc79ccp-87}}};

// M0(x) = sqrt(t) (1 + u p(u)), with t = 2 / (pi x) and u = t^2
// Fitted on [0, 0.0162114].
inline constexpr Fit<6, 17> modulus0{
    {/* single error */ 6.8e-11,
     {-0x1.3bd3a72884555p-3, 0x1.427929df2bb82p-1, -0x1.fe7a410265c4bp+2,
      0x1.5e0d0dee45b52p+7, -0x1.e25fa6525270dp+11, 0x1.70ebd9f155a1ep+15}},
    {/* full error */ 1.4e-17,
     {-0x1.3bd3cc9be11edp-3, 0x1.42aae8a465120p-1, -0x1.04f17071c2c78p+3,
      0x1.b186038216a13p+7, -0x1.30e85e81aeb18p+13, 0x1.40f19a1a9402cp+19,
      -0x1.bf0296c3bc317p+25, 0x1.63741265475e3p+32, -0x1.185027cf02ce3p+39,
      0x1.8b81bcc37651fp+45, -0x1.d30ddb7bd4e8ep+51, 0x1.b90a4ec0e3252p+57,
      -0x1.404e02e23e890p+63, 0x1.564ea7cbdb475p+68, -0x1.f8c8ed78bbe14p+72,
      0x1.c9731dd1ef2f2p+76, -0x1.7f3fd752f91c1p+79}}};

// theta0(x) = x - 1 pi/4 + t p(u), with t = 2 / (pi x) and u = t^2
// Fitted on [0, 0.0162114].
inline constexpr Fit<7, 17> phase0{
    {/* single error */ 2.4e-11,
     {-0x1.921fb4e1ca383p-3, 0x1.0260c5f9625d3p-2, -0x1.ff99fa8347a45p+0,
      0x1.25081d3d33abep+5, -0x1.df52ea53a1ae1p+9, 0x1.586edb675c640p+14,
      -0x1.02b55a357ff26p+18}},
    {/* full error */ 2.3e-17,
     {-0x1.921fb54442c3ap-3, 0x1.0262b93b58dbdp-2, -0x1.0087cff28dea7p+1,
      0x1.353583bd33563p+5, -0x1.557833cbaabe6p+10, 0x1.29fc0b0c1f078p+16,
      -0x1.6bd33ee90d76bp+22, 0x1.0d0cd051bff77p+29, -0x1.9db70e313d1d0p+35,
      0x1.24d424ecac019p+42, -0x1.600a69fa56d48p+48, 0x1.54a21d088b7d9p+54,
      -0x1.fc261cb65eb3cp+59, 0x1.16f106a270814p+65, -0x1.a64380e678c37p+69,
      0x1.885ca7fd1cd54p+73, -0x1.5096f80e7c533p+76}}};

// M1(x) = sqrt(t) (1 + u p(u)), with t = 2 / (pi x) and u = t^2
// Fitted on [0, 0.0162114].
inline constexpr Fit<6, 17> modulus1{
    {/* single error */ 8.4e-11,
     {0x1.d9bd9bc84403cp-2, -0x1.2d3d5cd4d377ap+0, 0x1.7c1a25aa23b91p+3,
      -0x1.d7e19183ef86ep+7, 0x1.3839a6be19cc8p+12, -0x1.d586366bcddbbp+15}},
    {/* full error */ 1.5e-17,
     {0x1.d9bdb2e9d4bb1p-2, -0x1.2d5bfff6645e3p+0, 0x1.831a18d11fb57p+3,
      -0x1.1edbb12e75ee3p+8, 0x1.7aca2ed573942p+13, -0x1.7f9baf823d966p+19,
      0x1.04cee5d49e7dbp+26, -0x1.98e9b4830f607p+32, 0x1.3fda0c8e5e93dp+39,
      -0x1.c1298b4df3b5ep+45, 0x1.0871e9618002ep+52, -0x1.f28113562d9f6p+57,
      0x1.69941a76ed89ep+63, -0x1.82108e5ba513fp+68, 0x1.1c766365ef16ep+73,
      -0x1.01a6ee6112d26p+77, 0x1.af8a0af73831bp+79}}};

// theta1(x) = x - 3 pi/4 + t p(u), with t = 2 / (pi x) and u = t^2
// Fitted on [0, 0.0162114].
inline constexpr Fit<7, 17> phase1{
    {/* single error */ 3.0e-11,
     {0x1.2d97c7d4a7f4cp-1, -0x1.458faa4d6e7c1p-1, 0x1.c51bdd211fb88p+1,
      -0x1.ab66560c5c2e1p+5, 0x1.4160d5065c9b3p+10, -0x1.be56f19700dc7p+14,
      0x1.4a4388b0f2eb7p+18}},
    {/* full error */ 3.2e-17,
     {0x1.2d97c7f332193p-1, -0x1.4590df27faa32p-1, 0x1.c60243401cfb8p+1,
      -0x1.bf42b75530926p+5, 0x1.bd7f0aec4589cp+10, -0x1.6efe39575b8dap+16,
      0x1.b0f4d1040ebc2p+22, -0x1.39c8f962d0470p+29, 0x1.dd09115a4608bp+35,
      -0x1.4f78e6ef7a10cp+42, 0x1.91c469484a19ep+48, -0x1.83d076e756371p+54,
      0x1.20cd359ad24b8p+60, -0x1.3cb55c99ecdc7p+65, 0x1.df09049a41b0bp+69,
      -0x1.bcd43aac1b352p+73, 0x1.7d681ff40dd2dp+76}}};

// -M0'(x) = sqrt(t) t p(u), with t = 2 / (pi x) and u = t^2
// Fitted on [0, 0.0162114].
inline constexpr Fit<7, 18> decay0{
    {/* single error */ 5.1e-11,
     {0x1.921fb51094312p-1, -0x1.360e05b16cca0p-1, 0x1.1c55cf06cc87bp+2,
      -0x1.3c154afc7f5dfp+6, 0x1.fe2c040aef910p+10, -0x1.6c7b0f2e4ab4fp+15,
      0x1.110a00dfd402bp+19}},
    {/* full error */ 2.2e-17,
     {0x1.921fb54442cf1p-1, -0x1.3610117b9d4cfp-1, 0x1.1d19b07f854ebp+2,
      -0x1.4d082a791dd67p+6, 0x1.69adb25a1f12ap+11, -0x1.39480f6d3c4cbp+17,
      0x1.82022510ea12ap+23, -0x1.291503321ca41p+30, 0x1.eda5944797ce0p+36,
      -0x1.86d4dd9a7cc52p+43, 0x1.0ec3380f3b0fdp+50, -0x1.36caa705d17b3p+56,
      0x1.1c2b4d86fc6bfp+62, -0x1.8f63efc5af80cp+67, 0x1.9d598a762c9d0p+72,
      -0x1.27984d4d77bc8p+77, 0x1.0443a4cb1c91fp+81, -0x1.a877ecf70f743p+83}}};

// cos(r) = 1 + z p(z), with z = r^2
// Fitted on [0, 2.71194].
inline constexpr Fit<6, 8> wide_cosine{
    {/* single error */ 1.7e-12,
     {-0x1.ffffffff60c97p-2, 0x1.5555553199fa7p-5, -0x1.6c16b6bd11f39p-10,
      0x1.a017112d196f9p-16, -0x1.277c29f31f75fp-22, 0x1.10817bca33426p-29}},
    {/* full error */ 7.5e-17,
     {-0x1.ffffffffffff9p-2, 0x1.55555555552d6p-5, -0x1.6c16c16c02531p-10,
      0x1.a01a019600014p-16, -0x1.27e4f8b3fd2f4p-22, 0x1.1eecad3f4e94fp-29,
      -0x1.9343a100c1d63p-37, 0x1.9dc6be9ea952bp-45}}};

// sin(r) = r + r z p(z), with z = r^2
// Fitted on [0, 2.71194].
inline constexpr Fit<5, 8> wide_sine{
    {/* single error */ 3.4e-11,
     {-0x1.555555344c281p-3, 0x1.11110835671e9p-7, -0x1.a016b2a50987bp-13,
      0x1.714ea4884845dp-19, -0x1.97aed31b96624p-26}},
    {/* full error */ 3.6e-17,
     {-0x1.5555555555554p-3, 0x1.111111111101dp-7, -0x1.a01a01a00cbb9p-13,
      0x1.71de3a4f9777bp-19, -0x1.ae64539557095p-26, 0x1.612383dbabfd9p-33,
      -0x1.ae31ef85d1967p-41, 0x1.867932cfd5d55p-49}}};

}  // namespace ndfn::math::fits
// clang-format on
