#include "ndfn/dtype.hpp"

#include <array>
#include <string>

#include "ndfn/error.hpp"
#include "tensor/half.hpp"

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
  return to_half(value);
}

Half::operator double() const {
  return from_half(*this);
}

}  // namespace ndfn
