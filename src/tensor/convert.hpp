// Between stored elements and the doubles that kernels work on.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ndfn/dtype.hpp"

namespace ndfn {

// For a real type. Throws for an integer that float64 would alter.
void to_double(DType dtype, const std::byte* from, std::size_t count, double* to);

// 2 for a complex type, whose real part is the first, and otherwise 1.
constexpr std::size_t part_count(DType dtype) {
  return is_complex(dtype) ? 2 : 1;
}

// The same for one part of any type.
void part_to_double(DType dtype, std::size_t part, const std::byte* from, std::size_t count,
                    double* to);

// Rounds to nearest, and throws for a value that an integer type cannot hold. For bool, any number
// but zero is true. A complex type gets NaN in both parts, and otherwise 0 in the imaginary one.
// Returns whether a NaN or an infinity was stored.
bool store_as(const double* from, std::size_t count, DType dtype, std::byte* to);

// The same for complex values and a complex type.
bool store_parts(const double* real, const double* imaginary, std::size_t count, DType dtype,
                 std::byte* to);

// For float32 or float64.
bool any_non_finite(DType dtype, const std::byte* from, std::size_t count);

// As bool elements. Zero and NaN are false.
void to_truths(const double* from, std::size_t count, std::byte* to);

// Writes the positions of the elements that are true, or of those that are not, and returns how
// many there are. Zero and NaN are false.
std::size_t find_positions(DType dtype, const std::byte* from, std::size_t count, bool truth,
                           std::uint32_t* positions);

}  // namespace ndfn
