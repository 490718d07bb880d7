#include "ndfn/dtype.hpp"

#include <array>
#include <cmath>
#include <string>

#include "ndfn/error.hpp"

namespace ndfn {
namespace {

struct DTypeNames {
  std::string_view name;
  std::string_view code;
  std::array<std::string_view, 2> others{};
};

// In the order of DType.
constexpr std::array<DTypeNames, 12> dtype_names{{
    {"bool", "b1", {"?"}},
    {"int8", "i1", {"byte"}},
    {"int16", "i2", {"short"}},
    {"int32", "i4", {"intc"}},
    {"int64", "i8", {"int", "long"}},
    {"uint8", "u1", {"ubyte"}},
    {"uint16", "u2", {"ushort"}},
    {"uint32", "u4", {"uintc"}},
    {"uint64", "u8", {"uint", "ulong"}},
    {"float16", "f2", {"half"}},
    {"float32", "f4", {"single"}},
    {"float64", "f8", {"double", "float"}},
}};

const DTypeNames& names_of(DType dtype) {
  return dtype_names.at(static_cast<std::size_t>(dtype));
}

constexpr std::uint16_t half_sign = 0x8000;
constexpr std::uint16_t half_infinity = 0x7c00;
constexpr std::uint16_t half_nan = 0x7e00;

}  // namespace

std::string_view name_of(DType dtype) {
  return names_of(dtype).name;
}

std::size_t size_of(DType dtype) {
  return static_cast<std::size_t>(names_of(dtype).code[1] - '0');
}

char kind_of(DType dtype) {
  return names_of(dtype).code[0];
}

DType parse_dtype(std::string_view name) {
  std::string known;
  for (std::size_t i = 0; i < dtype_names.size(); ++i) {
    const auto& [main, code, others] = dtype_names[i];
    if (!name.empty() && (name == main || name == code || name == others[0] || name == others[1])) {
      return static_cast<DType>(i);
    }
    known.append(i > 0 ? ", " : "").append(main);
  }
  throw Error("unknown type '" + std::string(name) + "'; the types are " + known);
}

// One rounding, straight from double: going through float would round twice.
Half Half::nearest_to(double value) {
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

Half::operator double() const {
  const std::uint64_t size = bits & ~half_sign;
  double value = 0;
  if (size >= half_infinity) {
    value = size == half_infinity ? HUGE_VAL : std::nan("");
  } else if (size < 0x400) {
    value = static_cast<double>(size) * 0x1p-24;
  } else {
    value = std::bit_cast<double>((size << 42) + (std::uint64_t{1023 - 15} << 52));
  }
  return (bits & half_sign) != 0 ? -value : value;
}

}  // namespace ndfn
