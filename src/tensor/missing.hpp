// A missing element travels as one particular NaN, whose bits survive copying and widening.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "ndfn/dtype.hpp"

namespace ndfn {

template <std::floating_point T>
inline constexpr T missing_mark = std::bit_cast<float>(0x7fda5a5aU);
template <>
inline constexpr double missing_mark<double> = std::bit_cast<double>(0x7ffb4b4b40000000ULL);

[[gnu::always_inline]] inline bool is_missing_mark(double value) {
  return std::bit_cast<std::uint64_t>(value) == std::bit_cast<std::uint64_t>(missing_mark<double>);
}

// For float32, float64 or complex elements, which have the mark in their real part. The second sets
// the byte of each one that is missing.
bool any_missing(DType dtype, const std::byte* from, std::size_t count);
void flag_missing(DType dtype, const std::byte* from, std::size_t count, std::byte* flags);

}  // namespace ndfn
