// Elements as plain bits, for code that only moves them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ndfn {

template <class Bits>
struct __attribute__((may_alias)) Word {
  Bits bits;
};

// Calls `action` with a Word of the element's size.
template <class Action>
auto with_word(std::size_t element_size, Action action) {
  if (element_size == 1) return action(Word<std::uint8_t>{});
  if (element_size == 2) return action(Word<std::uint16_t>{});
  if (element_size == 4) return action(Word<std::uint32_t>{});
  return action(Word<std::uint64_t>{});
}

}  // namespace ndfn
