#include "io/chunks/shuffle.hpp"

#include <algorithm>
#include <cstring>

#include "base/hot_loop.hpp"

namespace ndfn::io {
namespace {

constexpr std::size_t shuffle_batch = 256;

// The planes pass through a local array, since the compiler cannot tell that they are apart in
// `to`. Both return how many elements they moved.
template <std::size_t Size>
[[gnu::always_inline]] inline std::size_t split_batches(const std::byte* from, std::size_t count,
                                                        std::byte* to) {
  std::size_t done = 0;
  for (; done + shuffle_batch <= count; done += shuffle_batch, from += shuffle_batch * Size) {
    std::byte planes[Size][shuffle_batch];
    for (std::size_t i = 0; i < shuffle_batch; ++i) {
      for (std::size_t b = 0; b < Size; ++b) planes[b][i] = from[i * Size + b];
    }
    for (std::size_t b = 0; b < Size; ++b) {
      std::memcpy(to + b * count + done, planes[b], shuffle_batch);
    }
  }
  return done;
}

template <std::size_t Size>
[[gnu::always_inline]] inline std::size_t join_planes(const std::byte* __restrict from,
                                                      std::size_t count, std::byte* __restrict to) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t b = 0; b < Size; ++b) to[i * Size + b] = from[b * count + i];
  }
  return count;
}

NDFN_HOT_LOOP void shuffle_elements(const std::byte* from, std::size_t count, std::size_t size,
                                    std::byte* to) {
  const std::size_t done = size == 2   ? split_batches<2>(from, count, to)
                           : size == 4 ? split_batches<4>(from, count, to)
                           : size == 8 ? split_batches<8>(from, count, to)
                                       : 0;
  for (std::size_t b = 0; b < size; ++b) {
    for (std::size_t i = done; i < count; ++i) to[b * count + i] = from[i * size + b];
  }
}

NDFN_HOT_LOOP void unshuffle_elements(const std::byte* from, std::size_t count, std::size_t size,
                                      std::byte* to) {
  const std::size_t done = size == 2   ? join_planes<2>(from, count, to)
                           : size == 4 ? join_planes<4>(from, count, to)
                           : size == 8 ? join_planes<8>(from, count, to)
                                       : 0;
  for (std::size_t i = done; i < count; ++i) {
    for (std::size_t b = 0; b < size; ++b) to[i * size + b] = from[b * count + i];
  }
}

template <class Move>
void move_whole_elements(std::span<const std::byte> from, std::size_t size, std::byte* to,
                         Move move) {
  const std::size_t count = size > 1 ? from.size() / size : 0;
  if (count > 0) move(from.data(), count, size, to);
  std::copy(from.begin() + count * size, from.end(), to + count * size);
}

}  // namespace

void shuffle(std::span<const std::byte> from, std::size_t element_size, std::byte* to) {
  move_whole_elements(from, element_size, to, shuffle_elements);
}

void unshuffle(std::span<const std::byte> from, std::size_t element_size, std::byte* to) {
  move_whole_elements(from, element_size, to, unshuffle_elements);
}

}  // namespace ndfn::io
