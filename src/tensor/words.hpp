// Elements as plain bits, for code that only moves them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "ndfn/dtype.hpp"

namespace ndfn {

inline constexpr std::size_t largest_element_size = [] {
  std::size_t size = 0;
  for (const detail::DTypeRow& row : detail::dtype_table) size = std::max(size, row.size);
  return size;
}();

// Room for one element of any type.
struct alignas(double) ElementBytes : std::array<std::byte, largest_element_size> {};

template <class Bits>
struct __attribute__((may_alias)) Word {
  Bits bits;
};

// Calls `action` with a Word of the element's size.
template <class Action>
auto with_word(std::size_t element_size, Action action) {
  static_assert(largest_element_size == 16, "a larger element needs a Word of its own");
  if (element_size == 1) return action(Word<std::uint8_t>{});
  if (element_size == 2) return action(Word<std::uint16_t>{});
  if (element_size == 4) return action(Word<std::uint32_t>{});
  if (element_size == 8) return action(Word<std::uint64_t>{});
  return action(Word<std::array<std::uint64_t, 2>>{});
}

}  // namespace ndfn
