// Written by `scripts/coefficients.py information`. Do not edit.
#pragma once

#include "math/core/polynomial.hpp"

// clang-format off
namespace ndfn::math::fits {

// log((1 + s) / (1 - s)) = 2 s + s z p(z), with z = s^2; the error is relative
// Fitted on [0, 0.0401648].
inline constexpr Fit<5, 8> log_ratio_series{
    {/* single error */ 2.1e-13,
     {0x1.555555592972ep-1, 0x1.99998f1c7583ep-2, 0x1.2496f19354bc0p-2,
      0x1.c5501b2a57a00p-3, 0x1.9c4516d7ecafcp-3}},
    {/* full error */ 4.4e-19,
     {0x1.555555555554fp-1, 0x1.999999999c224p-2, 0x1.24924921daac2p-2,
      0x1.c71c7497f63dfp-3, 0x1.745c48fd5c56dp-3, 0x1.3b35fc69edccdp-3,
      0x1.0dc7be60d84c1p-3, 0x1.1b9b2b45b0052p-3}}};

// exprel'(x) = p(x)
// Fitted on [-0.5, 0.5].
inline constexpr Fit<8, 12> exprel_derivative_series{
    {/* single error */ 8.0e-11,
     {0x1.fffffffeb1627p-2, 0x1.5555555446f5dp-2, 0x1.0000014e7fd8cp-3,
      0x1.11111284b7323p-5, 0x1.c7192dfa6ef48p-8, 0x1.38114327db3f7p-10,
      0x1.6eb2aded04aa5p-13, 0x1.7480e0b7054a7p-16}},
    {/* full error */ 3.8e-17,
     {0x1.0000000000000p-1, 0x1.5555555555555p-2, 0x1.00000000000b9p-3,
      0x1.11111111111e9p-5, 0x1.c71c71c6d8f36p-8, 0x1.38138137e3b76p-10,
      0x1.6c16c1fc0b29fp-13, 0x1.71de3ae906b1dp-16, 0x1.4ce08560e8202p-19,
      0x1.0cfdd5c244e13p-22, 0x1.8c73a419aec0ap-26, 0x1.0a259d184b4cep-29}}};

// sinc'(x) = x p(x^2)
// Fitted on [0, 0.0625].
inline constexpr Fit<5, 7> sinc_derivative_series{
    {/* single error */ 3.4e-12,
     {-0x1.a51a66252eaf1p+1, 0x1.9f9cb3fd17157p+1, -0x1.24fea5af3ba2ep+0,
      0x1.ac601ac678986p-3, -0x1.7bd9271be0946p-6}},
    {/* full error */ 6.7e-17,
     {-0x1.a51a6625307d3p+1, 0x1.9f9cb402bc466p+1, -0x1.24feab55897a5p+0,
      0x1.ac6805ccc9367p-3, -0x1.8061c1d792941p-6, 0x1.d2e592a64f3e8p-10,
      -0x1.95ececbf3c4eep-14}}};

}  // namespace ndfn::math::fits

namespace ndfn::math::constants {

// The base of the natural logarithm.
inline constexpr double euler_high = 0x1.5bf0a8b145769p+1;
inline constexpr double euler_middle = 0x1.4d57ee2b1013ap-53;
inline constexpr double euler_low = -0x1.618713a31d3e2p-109;

}  // namespace ndfn::math::constants
// clang-format on
