#include "io/chunks/lzf.hpp"

#include "ndfn/error.hpp"

namespace ndfn::io {

// Each run opens with a byte of 3 and 5 bits. If the 3 are zero, the 5 count literal bytes.
// Otherwise the 3 are the length of a copy, continued in a further byte when they are 7, and the 5
// with one more byte are its distance.
std::size_t lzf_decode(std::span<const std::byte> from, std::span<std::byte> to) {
  const auto take = [&](std::size_t count) {
    if (count > from.size()) throw Error("its lzf data is cut short");
    const std::byte* taken = from.data();
    from = from.subspan(count);
    return taken;
  };
  const auto take_number = [&] { return std::to_integer<std::size_t>(*take(1)); };
  std::size_t filled = 0;
  const auto append = [&](const std::byte* source, std::size_t count) {
    if (count > to.size() - filled) throw Error("its lzf data is too long");
    // Byte by byte, since a copy may read what it has just written.
    std::byte* target = to.data() + filled;
    for (std::size_t i = 0; i < count; ++i) target[i] = source[i];
    filled += count;
  };

  while (!from.empty()) {
    const std::size_t opening = take_number();
    const std::size_t low = opening & 31;
    std::size_t length = opening >> 5;
    if (length == 0) {
      append(take(low + 1), low + 1);
      continue;
    }
    if (length == 7) length += take_number();
    const std::size_t distance = (low << 8 | take_number()) + 1;
    if (distance > filled) throw Error("its lzf data is invalid");
    append(to.data() + (filled - distance), length + 2);
  }
  return filled;
}

}  // namespace ndfn::io
