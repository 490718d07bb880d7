// The element types of arrays.
#pragma once

#include <array>
#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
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
  complex64,
  complex128,
};

// An IEEE binary16 number, for storage only.
struct Half {
  std::uint16_t bits;

  static Half nearest_to(double value);
  explicit operator double() const;
};

namespace detail {

struct DTypeRow {
  DType dtype;
  std::string_view name;
  char kind;
  std::size_t size;
  std::array<std::string_view, 2> other_names;
};

// In the order of DType.
inline constexpr std::array<DTypeRow, 14> dtype_table{{
    {DType::boolean, "bool", 'b', 1, {"?"}},
    {DType::int8, "int8", 'i', 1, {"byte"}},
    {DType::int16, "int16", 'i', 2, {"short"}},
    {DType::int32, "int32", 'i', 4, {"intc"}},
    {DType::int64, "int64", 'i', 8, {"int", "long"}},
    {DType::uint8, "uint8", 'u', 1, {"ubyte"}},
    {DType::uint16, "uint16", 'u', 2, {"ushort"}},
    {DType::uint32, "uint32", 'u', 4, {"uintc"}},
    {DType::uint64, "uint64", 'u', 8, {"uint", "ulong"}},
    {DType::float16, "float16", 'f', 2, {"half"}},
    {DType::float32, "float32", 'f', 4, {"single"}},
    {DType::float64, "float64", 'f', 8, {"double", "float"}},
    {DType::complex64, "complex64", 'c', 8, {"csingle"}},
    {DType::complex128, "complex128", 'c', 16, {"cdouble", "complex"}},
}};

constexpr const DTypeRow& row_of(DType dtype) {
  return dtype_table.at(static_cast<std::size_t>(dtype));
}

}  // namespace detail

// NumPy's name, such as "float32".
constexpr std::string_view name_of(DType dtype) {
  return detail::row_of(dtype).name;
}

// From NumPy's names ("float32", "single") and codes ("f4").
DType parse_dtype(std::string_view name);

constexpr std::size_t size_of(DType dtype) {
  return detail::row_of(dtype).size;
}

// NumPy's letter for the kind: b, i, u, f or c.
constexpr char kind_of(DType dtype) {
  return detail::row_of(dtype).kind;
}

constexpr bool is_floating(DType dtype) {
  return kind_of(dtype) == 'f';
}

constexpr bool is_complex(DType dtype) {
  return kind_of(dtype) == 'c';
}

// Whether it is floating or complex, and so can hold NaN.
constexpr bool is_inexact(DType dtype) {
  return is_floating(dtype) || is_complex(dtype);
}

// The type of each part of a complex type. Any other type is its own.
constexpr DType part_type(DType dtype) {
  if (!is_complex(dtype)) return dtype;
  return dtype == DType::complex64 ? DType::float32 : DType::float64;
}

// The type of this kind and size in bytes, if there is one.
constexpr std::optional<DType> find_dtype(char kind, std::size_t size) {
  for (const detail::DTypeRow& row : detail::dtype_table) {
    if (row.kind == kind && row.size == size) return row.dtype;
  }
  return std::nullopt;
}

template <class T>
concept ComplexElement =
    std::same_as<T, std::complex<float>> || std::same_as<T, std::complex<double>>;

template <class T>
concept Inexact = std::floating_point<T> || ComplexElement<T>;

template <class T>
concept Element = (std::integral<T> && sizeof(T) <= 8) || std::same_as<T, Half> ||
                  std::same_as<T, float> || std::same_as<T, double> || ComplexElement<T>;

namespace detail {

// Zero for any other type, which no row has.
template <class T>
constexpr char kind_of_type() {
  if (std::same_as<T, bool>) return 'b';
  if (std::integral<T>) return std::signed_integral<T> ? 'i' : 'u';
  if (ComplexElement<T>) return 'c';
  return std::floating_point<T> || std::same_as<T, Half> ? 'f' : '\0';
}

}  // namespace detail

template <Element T>
inline constexpr DType dtype_of = find_dtype(detail::kind_of_type<T>(), sizeof(T)).value();

}  // namespace ndfn
