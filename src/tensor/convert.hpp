// Between stored elements and the doubles that kernels work on.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ndfn/dtype.hpp"

namespace ndfn {

// Throws for an integer that float64 would alter.
void to_double(DType dtype, const std::byte* from, std::size_t count, double* to);

// Rounds to nearest, and throws for a value that an integer type cannot hold. For bool, any number
// but zero is true. Returns whether a NaN or an infinity was stored.
bool store_as(const double* from, std::size_t count, DType dtype, std::byte* to);

// For float32 or float64.
bool any_non_finite(DType dtype, const std::byte* from, std::size_t count);

// As bool elements. Zero and NaN are false.
void to_truths(const double* from, std::size_t count, std::byte* to);

// Writes the positions of the elements that are true, or of those that are not, and returns how
// many there are. Zero and NaN are false.
std::size_t find_positions(DType dtype, const std::byte* from, std::size_t count, bool truth,
                           std::uint32_t* positions);

}  // namespace ndfn
