// Written by `scripts/coefficients.py bessel`. Do not edit.
#pragma once

#include "math/core/polynomial.hpp"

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
inline constexpr Fit<7, 18> modulus_derivative0{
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
inline constexpr Fit<6, 8> phase_cosine{
    {/* single error */ 1.7e-12,
     {-0x1.ffffffff60c97p-2, 0x1.5555553199fa7p-5, -0x1.6c16b6bd11f39p-10,
      0x1.a017112d196f9p-16, -0x1.277c29f31f75fp-22, 0x1.10817bca33426p-29}},
    {/* full error */ 7.5e-17,
     {-0x1.ffffffffffff9p-2, 0x1.55555555552d6p-5, -0x1.6c16c16c02531p-10,
      0x1.a01a019600014p-16, -0x1.27e4f8b3fd2f4p-22, 0x1.1eecad3f4e94fp-29,
      -0x1.9343a100c1d63p-37, 0x1.9dc6be9ea952bp-45}}};

// sin(r) = r + r z p(z), with z = r^2
// Fitted on [0, 2.71194].
inline constexpr Fit<5, 8> phase_sine{
    {/* single error */ 3.4e-11,
     {-0x1.555555344c281p-3, 0x1.11110835671e9p-7, -0x1.a016b2a50987bp-13,
      0x1.714ea4884845dp-19, -0x1.97aed31b96624p-26}},
    {/* full error */ 3.6e-17,
     {-0x1.5555555555554p-3, 0x1.111111111101dp-7, -0x1.a01a01a00cbb9p-13,
      0x1.71de3a4f9777bp-19, -0x1.ae64539557095p-26, 0x1.612383dbabfd9p-33,
      -0x1.ae31ef85d1967p-41, 0x1.867932cfd5d55p-49}}};

// M_mu(x) = sqrt(t) (1 + u P), where P is (mu^2 - 1/4) times the sum of T_j(8 mu^2 - 1) p_j(u)
// Fitted on [0, 0.00633257].
inline constexpr Fit<5, 11> fraction_modulus0{
    {/* single error */ 5.5e-12,
     {0x1.3bd3c742b503fp-1, -0x1.3366085b9bbddp+1, 0x1.e12fbdb2c3566p+4,
      -0x1.571da7b6c32a5p+9, 0x1.bf11e7482e5abp+13}},
    {/* full error */ 1.7e-17,
     {0x1.3bd3cc9bdff74p-1, -0x1.33728b7f1fae6p+1, 0x1.e60c449e2743fp+4,
      -0x1.8ecbe440c773ep+9, 0x1.160862e6c037dp+15, -0x1.1f12b1f7e028ap+21,
      0x1.74dcc1d9bb81dp+27, -0x1.ed6e8a87a31d0p+33, 0x1.0ce3122400925p+40,
      -0x1.8720b0fc32709p+45, 0x1.0f8ec98b1caa6p+50}}};

// p_1 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<4, 10> fraction_modulus1{
    {/* single error */ 7.6e-12,
     {0x1.47ab59762757ap-23, 0x1.e604aa79e0c41p-4, -0x1.0bfd608d82cbdp+1,
      0x1.335aba9249cadp+5}},
    {/* full error */ 1.1e-17,
     {0x1.2e520cc0bb77dp-40, 0x1.e70ba08fdf3acp-4, -0x1.1cf08fde72d97p+1,
      0x1.12a9877ff2ac3p+6, -0x1.9e31c55760f67p+11, 0x1.b1b59c2522056p+17,
      -0x1.03981f246e7f2p+24, 0x1.169873e0b84c8p+30, -0x1.a148da0d1020cp+35,
      0x1.2ffbea2475422p+40}}};

// p_2 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<2, 8> fraction_modulus2{
    {/* single error */ 2.1e-11,
     {-0x1.49e23b8df10cbp-23, 0x1.73c64f14333d2p-14}},
    {/* full error */ 8.2e-18,
     {-0x1.355bfa827b03cp-41, 0x1.a185f28be2c61p-29, 0x1.c275f47c8ed06p-7,
      -0x1.6452f09719977p-1, 0x1.3d73ea32e902bp+5, -0x1.2cff366eed615p+11,
      0x1.ca4d499f64022p+16, -0x1.6c020fb7fb6d6p+21}}};

// p_3 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<1, 5> fraction_modulus3{
    {/* single error */ 1.2e-13,
     {0x1.94a7d6468e3ffp-33}},
    {/* full error */ 2.8e-17,
     {0x1.de833ac8c09e1p-41, -0x1.1f4dd22f68a95p-29, 0x1.ce7b1c4c0baf6p-20,
      0x1.14a8061f0d9c4p-10, -0x1.61605f048b837p-5}}};

// p_4 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<1, 2> fraction_modulus4{
    {/* single error */ 7.5e-17,
     {0x1.c44da89af922cp-44}},
    {/* full error */ 2.1e-17,
     {-0x1.ea4b22fb540fcp-44, 0x1.4eef3dac57d5ep-35}}};

// theta_mu(x) = x - (2 mu + 1) pi/4 + t P, where P is (mu^2 - 1/4) times the sum of T_j(8 mu^2 - 1) p_j(u)
// Fitted on [0, 0.00633257].
inline constexpr Fit<5, 12> fraction_phase0{
    {/* single error */ 1.8e-11,
     {0x1.921fb4ef51271p-1, -0x1.fa6b38d24ad9fp-1, 0x1.e3f3a3ad2c758p+2,
      -0x1.0548a7fb80b59p+7, 0x1.2fbe2615348f5p+11}},
    {/* full error */ 6.6e-18,
     {0x1.921fb54442ccfp-1, -0x1.fa6f9405601dcp-1, 0x1.e5fc4a5a1b0c1p+2,
      -0x1.1f2ca17ea941ap+7, 0x1.39a8d8b6b2134p+12, -0x1.0ff3d86a402adp+18,
      0x1.48e68c7c9af73p+24, -0x1.d3f5687898c84p+30, 0x1.3feab4624b9c0p+37,
      -0x1.5b81e9bcfca04p+43, 0x1.ef31bd680d96ep+48, -0x1.4e876705ea13ap+53}}};

// p_1 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<4, 10> fraction_phase1{
    {/* single error */ 2.6e-11,
     {0x1.93634bbd1ac9dp-27, 0x1.4a4d6ab5d0c45p-6, -0x1.9f8c1d29c1c2ap-2,
      0x1.b9d7a9da51f22p+2}},
    {/* full error */ 2.5e-17,
     {0x1.da3cd013a9bc3p-46, 0x1.4abbce08233aep-6, -0x1.b040667131397p-2,
      0x1.5e01dfc73a14dp+3, -0x1.b703b61909cefp+8, 0x1.8d01b1f7ac00ap+14,
      -0x1.b428b11e1584ep+20, 0x1.c5b22f4146a6ep+26, -0x1.54274ab1065a0p+32,
      0x1.f79aabe192e3dp+36}}};

// p_2 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<2, 8> fraction_phase2{
    {/* single error */ 1.9e-11,
     {-0x1.5f41eb587d160p-28, 0x1.1edfb02f6d302p-18}},
    {/* full error */ 2.0e-17,
     {-0x1.35c1c3126268dp-46, 0x1.34ebc65b868acp-33, 0x1.e974575fbd4bcp-11,
      -0x1.404a1656ce572p-4, 0x1.2252dffb92d0cp+2, -0x1.0a6281069c1d0p+8,
      0x1.91d5cd0f86cebp+13, -0x1.432fe5f2576c5p+18}}};

// p_3 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<1, 6> fraction_phase3{
    {/* single error */ 2.5e-14,
     {0x1.5756b769efb1ep-39}},
    {/* full error */ 7.1e-18,
     {0x1.4ec187a02ecaep-48, -0x1.8b80c36151c84p-36, 0x1.0f962b406827cp-25,
      0x1.74a25a04e37d5p-15, -0x1.d769a31576d58p-8, 0x1.1792a6c76b62dp-2}}};

// p_4 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<1, 1> fraction_phase4{
    {/* single error */ 1.2e-17,
     {-0x1.76405211f706fp-51}},
    {/* full error */ 1.2e-17,
     {-0x1.76405211f706fp-51}}};

// -M_mu'(x) = sqrt(t) t (pi/4 + P), where P is (mu^2 - 1/4) times the sum of T_j(8 mu^2 - 1) p_j(u)
// Fitted on [0, 0.00633257].
inline constexpr Fit<6, 12> fraction_derivative0{
    {/* single error */ 2.9e-12,
     {0x1.f9aef94fd0ca2p-30, 0x1.360fc8a5f982dp+1, -0x1.0f766cbaa9dfap+4,
      0x1.2f048b854f455p+8, -0x1.06aed9e0b2501p+13, 0x1.6ab8d3484b7f2p+17}},
    {/* full error */ 1.4e-17,
     {0x1.2e21e4416f14fp-46, 0x1.3610117b93151p+1, -0x1.0fa6f78bb1dd6p+4,
      0x1.36295a2af459dp+8, -0x1.4cabca9442c5dp+13, 0x1.1d41c076f4cddp+19,
      -0x1.56930adab3001p+25, 0x1.e55d94ffb46bcp+31, -0x1.4b097a7a51195p+38,
      0x1.671e617f5614fp+44, -0x1.ff5ac08273dcep+49, 0x1.5948f66608cf0p+54}}};

// p_1 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<5, 11> fraction_derivative1{
    {/* single error */ 3.4e-12,
     {-0x1.fcd3a136cd26cp-30, 0x1.a2d30f65aa344p-18, 0x1.ab45e8b9014d3p-1,
      -0x1.4461ee3ed2d26p+4, 0x1.a4679fc26109ep+8}},
    {/* full error */ 8.2e-18,
     {-0x1.51fb2985f6129p-47, 0x1.34c2b6f0b3325p-33, 0x1.ae570134d943cp-1,
      -0x1.6ba4dff281d30p+4, 0x1.c9e4634acd291p+9, -0x1.a649993ed4af0p+15,
      0x1.f9bf1e79f5ca2p+21, -0x1.42abd3168e193p+28, 0x1.5e84301da0543p+34,
      -0x1.029349968ea0fp+40, 0x1.6ee6d27bbd713p+44}}};

// p_2 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<3, 9> fraction_derivative2{
    {/* single error */ 5.2e-12,
     {0x1.fc6582dca9d72p-30, -0x1.5efb0334a8164p-19, 0x1.03502a06fc1c1p-10}},
    {/* full error */ 5.5e-18,
     {0x1.7773a51adfe5fp-48, -0x1.d457cd24fe3a2p-35, 0x1.59336f29b5678p-23,
      0x1.1f1e1b6a84528p-3, -0x1.261dbd4eddfdep+3, 0x1.3606d5446a21dp+9,
      -0x1.3de7fa430ca29p+15, 0x1.eb01fb7e123f5p+20, -0x1.7f4795cb0290fp+25}}};

// p_3 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<1, 6> fraction_derivative3{
    {/* single error */ 1.5e-13,
     {0x1.a79041d2e5f9ap-37}},
    {/* full error */ 1.3e-17,
     {-0x1.37603e49e5e2bp-47, 0x1.7107e13381b39p-35, -0x1.fcb00e21cd00dp-25,
      0x1.39cb7e4df462fp-15, 0x1.5375551c878b2p-7, -0x1.d9792329ffec9p-2}}};

// p_4 of that
// Fitted on [0, 0.00633257].
inline constexpr Fit<1, 3> fraction_derivative4{
    {/* single error */ 1.1e-16,
     {0x1.1d6ff280845d7p-47}},
    {/* full error */ 1.1e-17,
     {0x1.dce539a363ebap-49, -0x1.eef9aaae47e89p-39, 0x1.af515978ba076p-31}}};

}  // namespace ndfn::math::fits
// clang-format on
