#include "tensor/missing.hpp"

#include <bit>

#include "base/hot_loop.hpp"

namespace ndfn {
namespace {

template <class Float>
[[gnu::always_inline]] inline bool is_marked(Float value) {
  using Bits = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;
  return std::bit_cast<Bits>(value) == std::bit_cast<Bits>(missing_mark<Float>);
}

template <std::size_t Parts, class Float>
NDFN_HOT_LOOP bool any_marked(const Float* values, std::size_t count) {
  std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t> found = 0;
  for (std::size_t i = 0; i < count; ++i) found |= is_marked(values[Parts * i]) ? 1 : 0;
  return found != 0;
}

template <std::size_t Parts, class Float>
NDFN_HOT_LOOP void flag_marked(const Float* __restrict values, std::size_t count,
                               std::byte* flags) {
  for (std::size_t i = 0; i < count; ++i) flags[i] |= std::byte{is_marked(values[Parts * i])};
}

template <class Action>
auto with_floats(DType dtype, const std::byte* from, Action action) {
  return part_type(dtype) == DType::float32 ? action(reinterpret_cast<const float*>(from))
                                            : action(reinterpret_cast<const double*>(from));
}

}  // namespace

bool any_missing(DType dtype, const std::byte* from, std::size_t count) {
  return with_floats(dtype, from, [=](const auto* values) {
    return is_complex(dtype) ? any_marked<2>(values, count) : any_marked<1>(values, count);
  });
}

void flag_missing(DType dtype, const std::byte* from, std::size_t count, std::byte* flags) {
  with_floats(dtype, from, [=](const auto* values) {
    is_complex(dtype) ? flag_marked<2>(values, count, flags) : flag_marked<1>(values, count, flags);
  });
}

}  // namespace ndfn
