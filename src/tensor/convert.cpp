#include "tensor/convert.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "base/hot_loop.hpp"
#include "ndfn/error.hpp"
#include "tensor/with_type.hpp"

namespace ndfn {
namespace {

template <std::integral T>
void check_exact(const T* from, std::size_t count, const double* converted) {
  std::uint64_t high_bits = 0;
  constexpr std::uint64_t bias = std::signed_integral<T> ? std::uint64_t{1} << 52 : 0;
  for (std::size_t i = 0; i < count; ++i) high_bits |= static_cast<std::uint64_t>(from[i]) + bias;
  if (high_bits >> 53 == 0) return;
  for (std::size_t i = 0; i < count; ++i) {
    if (converted[i] >= upper_limit<T> || static_cast<T>(converted[i]) != from[i]) {
      throw Error(fmt::format("the integer {} has no exact float64 value", from[i]));
    }
  }
}

template <std::floating_point T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

// Its top bit is the carry out of the exponent field, which finds NaN and infinity in a form that
// vectorises.
template <std::floating_point T>
[[gnu::always_inline]] inline BitsOf<T> exponent_carry(T value) {
  constexpr auto exponent = std::bit_cast<BitsOf<T>>(std::numeric_limits<T>::infinity());
  constexpr auto unit = std::bit_cast<BitsOf<T>>(std::numeric_limits<T>::min());
  return (std::bit_cast<BitsOf<T>>(value) & exponent) + unit;
}

template <std::floating_point T>
NDFN_HOT_LOOP bool any_carries(const T* values, std::size_t count) {
  BitsOf<T> carries = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) carries |= exponent_carry(values[i]);
  return carries >> (8 * sizeof(T) - 1) != 0;
}

template <std::floating_point T>
NDFN_HOT_LOOP bool store_each(const double* from, std::size_t count, DType /*dtype*/, T* to) {
  BitsOf<T> carries = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    const auto value = static_cast<T>(from[i]);
    to[i] = value;
    carries |= exponent_carry(value);
  }
  return carries >> (8 * sizeof(T) - 1) != 0;
}

template <std::floating_point T>
NDFN_HOT_LOOP bool interleave(const double* real, const double* imaginary, std::size_t count,
                              T* __restrict to) {
  BitsOf<T> carries = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const T first = to[2 * i] = static_cast<T>(real[i]);
    const T second = to[2 * i + 1] = static_cast<T>(imaginary[i]);
    carries |= exponent_carry(first) | exponent_carry(second);
  }
  return carries >> (8 * sizeof(T) - 1) != 0;
}

template <std::floating_point T>
NDFN_HOT_LOOP void take_every_other(const T* from, std::size_t count, double* __restrict to) {
  for (std::size_t i = 0; i < count; ++i) to[i] = from[2 * i];
}

bool store_each(const double* from, std::size_t count, DType /*dtype*/, Half* to) {
  std::transform(from, from + count, to, Half::nearest_to);
  return std::any_of(to, to + count, [](Half h) { return (h.bits & 0x7c00) == 0x7c00; });
}

NDFN_HOT_LOOP void floats_to_double(const float* from, std::size_t count, double* to) {
  std::copy_n(from, count, to);
}

[[noreturn]] void throw_misfit(double value, DType dtype) {
  throw Error(fmt::format("the value {} does not fit {}", value, name_of(dtype)));
}

bool store_each(const double* from, std::size_t count, DType dtype, StoredBool* to) {
  const double* nan =
      std::find_if(from, from + count, [](double value) { return std::isnan(value); });
  if (nan != from + count) throw_misfit(std::fabs(*nan), dtype);
  to_truths(from, count, reinterpret_cast<std::byte*>(to));
  return false;
}

template <std::integral T>
bool store_each(const double* from, std::size_t count, DType dtype, T* to) {
  constexpr auto lowest = static_cast<double>(std::numeric_limits<T>::min());
  for (std::size_t i = 0; i < count; ++i) {
    const double whole = std::rint(from[i]);
    if (!(whole >= lowest && whole < upper_limit<T>)) throw_misfit(from[i], dtype);
    to[i] = static_cast<T>(whole);
  }
  return false;
}

// A bit for each of 64 bytes, set where the byte is not zero.
std::uint64_t nonzero_bits(const void* bytes) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t low_sevens = 0x7f7f7f7f7f7f7f7f;
  std::array<std::uint64_t, 8> words{};
  std::memcpy(words.data(), bytes, sizeof words);
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::uint64_t tops = (((words[i] & low_sevens) + low_sevens) | words[i]) & ~low_sevens;
    bits |= (tops * 0x0002040810204081 >> 56) << (8 * i);  // the product lines the top bits up
  }
  return bits;
}

}  // namespace

void to_double(DType dtype, const std::byte* from, std::size_t count, double* to) {
  if (dtype == DType::float32)
    return floats_to_double(reinterpret_cast<const float*>(from), count, to);
  with_type(dtype, [=]<class T>(T /*type*/) {
    const auto* elements = reinterpret_cast<const T*>(from);
    for (std::size_t i = 0; i < count; ++i) to[i] = static_cast<double>(elements[i]);
    if constexpr (std::integral<T> && sizeof(T) == 8) check_exact(elements, count, to);
  });
}

void part_to_double(DType dtype, std::size_t part, const std::byte* from, std::size_t count,
                    double* to) {
  if (!is_complex(dtype)) return to_double(dtype, from, count, to);
  if (dtype == DType::complex64)
    return take_every_other(reinterpret_cast<const float*>(from) + part, count, to);
  take_every_other(reinterpret_cast<const double*>(from) + part, count, to);
}

bool store_parts(const double* real, const double* imaginary, std::size_t count, DType dtype,
                 std::byte* to) {
  return dtype == DType::complex64
             ? interleave(real, imaginary, count, reinterpret_cast<float*>(to))
             : interleave(real, imaginary, count, reinterpret_cast<double*>(to));
}

bool store_as(const double* from, std::size_t count, DType dtype, std::byte* to) {
  if (is_complex(dtype)) {
    std::vector<double> imaginary(count);
    std::transform(from, from + count, imaginary.begin(),
                   [](double real) { return std::isnan(real) ? real : 0; });
    return store_parts(from, imaginary.data(), count, dtype, to);
  }
  return with_type(dtype, [=]<class T>(T /*type*/) {
    return store_each(from, count, dtype, reinterpret_cast<T*>(to));
  });
}

bool any_non_finite(DType dtype, const std::byte* from, std::size_t count) {
  return dtype == DType::float32 ? any_carries(reinterpret_cast<const float*>(from), count)
                                 : any_carries(reinterpret_cast<const double*>(from), count);
}

void to_truths(const double* from, std::size_t count, std::byte* to) {
  for (std::size_t i = 0; i < count; ++i) to[i] = std::byte{std::fabs(from[i]) > 0};
}

std::size_t find_positions(DType dtype, const std::byte* from, std::size_t count, bool truth,
                           std::uint32_t* positions) {
  return with_type(dtype, [=]<class T>(T /*type*/) {
    const auto* elements = reinterpret_cast<const T*>(from);
    std::size_t found = 0;
    std::uint32_t i = 0;
    for (; sizeof(T) == 1 && i + 64 < count; i += 64) {
      std::uint64_t bits = truth ? nonzero_bits(elements + i) : ~nonzero_bits(elements + i);
      // Rounds of fixed length, since the end of a loop over a random mask cannot be predicted.
      while (bits != 0) {
#pragma GCC unroll 10
        for (int k = 0; k < 10; ++k, bits &= bits - 1) {
          positions[found] = i + static_cast<std::uint32_t>(std::countr_zero(bits | 1ULL << 63));
          found += bits != 0 ? 1 : 0;
        }
      }
    }
    for (; i < count; ++i) {
      positions[found] = i;
      found += (std::fabs(static_cast<double>(elements[i])) > 0) == truth ? 1 : 0;
    }
    return found;
  });
}

}  // namespace ndfn
