// From a real DType to the C++ type of its stored elements.
#pragma once

#include <limits>
#include <stdexcept>

#include "ndfn/dims.hpp"
#include "ndfn/dtype.hpp"

namespace ndfn {

// A file may hold any byte for true, which a C++ bool may not.
struct StoredBool {
  std::uint8_t byte;
  NDFN_HOST_DEVICE explicit operator double() const { return byte != 0 ? 1 : 0; }
};

// The first double above the type's range.
template <std::integral T>
inline constexpr double upper_limit = 2.0 *
                                      static_cast<double>(std::numeric_limits<T>::max() / 2 + 1);

template <class Action>
NDFN_HOST_DEVICE auto with_type(DType dtype, Action action) {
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
    default: break;
  }
#ifndef __CUDA_ARCH__
  if (is_complex(dtype)) throw std::logic_error("complex elements are taken a part at a time");
#endif
  return action(double{});
}

}  // namespace ndfn
