// The natural logarithm: x = 2^e m with m in [sqrt(1/2), sqrt(2)), and log m from the series in
// s = (m - 1) / (m + 1) (DLMF 4.6.4).
#pragma once

#include <cstdint>

#include "math/elementary/coefficients.hpp"

namespace ndfn::math {

// For positive, normal, finite x only. Within 1 ULP at full grade, and 2^-36 relative at single.
template <Grade G, Lanes V>
NDFN_LANE V log_of_normal(V x) {
  constexpr std::uint64_t sqrt_half_bits = 0x3fe6a09e667f3bcd;
  constexpr std::uint64_t one_bits = 0x3ff0000000000000;
  constexpr std::uint64_t two_52_bits = 0x4330000000000000;
  constexpr double ln2_high = 0x1.62e42fefa38p-1;  // short enough that e times it is exact
  constexpr double ln2_low = 0x1.ef35793c7673p-45;

  const auto biased_exponent = (bits_of(x) + (one_bits - sqrt_half_bits)) >> 52;
  const V e = V::from_bits(biased_exponent | two_52_bits) - (0x1p52 + 1023);
  const V f = V::from_bits(bits_of(x) - (biased_exponent << 52) + one_bits) - 1.0;

  const V s = f / (2.0 + f);
  const V z = s * s;
  const V series = polynomial<G, fits::log_series>(z);
  if constexpr (G == Grade::single) {
    return mul_add(e, ln2_high + ln2_low, s * mul_add(z, series, 2.0));
  } else {
    // 2 s = f - s f, which keeps the rounding of s out of the leading term.
    const V correction = mul_add(s, mul_sub(z, series, f), e * ln2_low);
    return mul_add(e, ln2_high, f + correction);
  }
}

}  // namespace ndfn::math
