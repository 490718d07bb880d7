// Between float16 and double, on the host or on a device.
#pragma once

#include <bit>
#include <cmath>
#include <limits>

#include "ndfn/dims.hpp"
#include "ndfn/dtype.hpp"

namespace ndfn {

inline constexpr std::uint16_t half_sign = 0x8000;
inline constexpr std::uint16_t half_infinity = 0x7c00;
inline constexpr std::uint16_t half_nan = 0x7e00;

NDFN_HOST_DEVICE inline Half to_half(double value) {
  if (std::isnan(value)) return {half_nan};
  const std::uint16_t sign = std::signbit(value) ? half_sign : 0;
  const double size = std::fabs(value);
  if (size >= 65520) return {static_cast<std::uint16_t>(sign | half_infinity)};
  // Adding 2^42 times the power of two rounds to ten bits, which end up lowest in the sum.
  const std::uint64_t exponent = std::bit_cast<std::uint64_t>(std::fmax(size, 0x1p-14)) >> 52;
  const double shifted = size + std::bit_cast<double>((exponent + 42) << 52);
  const std::uint64_t significand = std::bit_cast<std::uint64_t>(shifted) & 0xfff;
  return {static_cast<std::uint16_t>(sign | (((exponent - (1023 - 14)) << 10) + significand))};
}

NDFN_HOST_DEVICE inline double from_half(Half half) {
  const std::uint64_t size = half.bits & ~half_sign;
  double value = 0;
  if (size >= half_infinity) {
    value = size == half_infinity ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  } else if (size < 0x400) {
    value = static_cast<double>(size) * 0x1p-24;
  } else {
    value = std::bit_cast<double>((size << 42) + (std::uint64_t{1023 - 15} << 52));
  }
  return (half.bits & half_sign) != 0 ? -value : value;
}

}  // namespace ndfn
