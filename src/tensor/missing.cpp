#include "tensor/missing.hpp"

#include <bit>

#include "base/hot_loop.hpp"

namespace ndfn {
namespace {

template <class Bits, class Float>
NDFN_HOT_LOOP bool any_marked(const Float* values, std::size_t count) {
  Bits found = 0;
  for (std::size_t i = 0; i < count; ++i) {
    found |= std::bit_cast<Bits>(values[i]) == std::bit_cast<Bits>(missing_mark<Float>) ? 1 : 0;
  }
  return found != 0;
}

template <class Bits, class Float>
NDFN_HOT_LOOP void flag_marked(const Float* __restrict values, std::size_t count,
                               std::byte* flags) {
  for (std::size_t i = 0; i < count; ++i) {
    flags[i] |=
        std::byte{std::bit_cast<Bits>(values[i]) == std::bit_cast<Bits>(missing_mark<Float>)};
  }
}

}  // namespace

bool any_missing(DType dtype, const std::byte* from, std::size_t count) {
  return dtype == DType::float32
             ? any_marked<std::uint32_t>(reinterpret_cast<const float*>(from), count)
             : any_marked<std::uint64_t>(reinterpret_cast<const double*>(from), count);
}

void flag_missing(DType dtype, const std::byte* from, std::size_t count, std::byte* flags) {
  if (dtype == DType::float32)
    return flag_marked<std::uint32_t>(reinterpret_cast<const float*>(from), count, flags);
  flag_marked<std::uint64_t>(reinterpret_cast<const double*>(from), count, flags);
}

}  // namespace ndfn
