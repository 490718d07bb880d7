// From a DType to the C++ type of its stored elements.
#pragma once

#include "ndfn/dtype.hpp"

namespace ndfn {

// A file may hold any byte for true, which a C++ bool may not.
struct StoredBool {
  std::uint8_t byte;
  explicit operator double() const { return byte != 0 ? 1 : 0; }
};

template <class Action>
auto with_type(DType dtype, Action action) {
  switch (dtype) {
    case DType::boolean: return action(StoredBool{});
    case DType::int8: return action(std::int8_t{});
    case DType::int16: return action(std::int16_t{});
    case DType::int32: return action(std::int32_t{});
    case DType::int64: return action(std::int64_t{});
    case DType::uint8: return action(std::uint8_t{});
    case DType::uint16: return action(std::uint16_t{});
    case DType::uint32: return action(std::uint32_t{});
    case DType::uint64: return action(std::uint64_t{});
    case DType::float16: return action(Half{});
    case DType::float32: return action(float{});
    case DType::float64: break;
  }
  return action(double{});
}

}  // namespace ndfn
