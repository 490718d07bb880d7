// The element types of arrays.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ndfn {

enum class DType : std::uint8_t {
  boolean,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float16,
  float32,
  float64,
};

// An IEEE binary16 number, for storage only.
struct Half {
  std::uint16_t bits;

  static Half nearest_to(double value);
  explicit operator double() const;
};

// NumPy's name, such as "float32".
std::string_view name_of(DType dtype);

// From NumPy's names ("float32", "single") and codes ("f4").
DType parse_dtype(std::string_view name);

std::size_t size_of(DType dtype);

// NumPy's letter for the kind: b, i, u or f.
char kind_of(DType dtype);

inline bool is_floating(DType dtype) {
  return dtype >= DType::float16;
}

template <class T>
concept Element = (std::integral<T> && sizeof(T) <= 8) || std::same_as<T, Half> ||
                  std::same_as<T, float> || std::same_as<T, double>;

template <Element T>
inline constexpr DType dtype_of = [] {
  if (std::same_as<T, bool>) return DType::boolean;
  const DType one_byte = std::signed_integral<T>     ? DType::int8
                         : std::unsigned_integral<T> ? DType::uint8
                                                     : DType::uint64;  // float16 comes next
  return static_cast<DType>(static_cast<int>(one_byte) + std::countr_zero(sizeof(T)));
}();

}  // namespace ndfn
