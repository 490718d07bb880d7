#include "math/runtime/waiting.hpp"

#include <algorithm>
#include <bit>

#include "base/hot_loop.hpp"
#include "math/kernel/block_kernel.hpp"
#include "math/lanes/lanes.hpp"

namespace ndfn::math {
namespace {

std::uint64_t bit_of(std::uint32_t position) {
  return std::uint64_t{1} << position % block_padding;
}

// Keeps the bits of `words` at which `others` differs from `flip`, and returns their number.
NDFN_HOT_LOOP std::size_t intersect(std::uint64_t* words, const std::uint64_t* others,
                                    std::uint64_t flip, std::size_t word_count) {
  std::uint64_t any_left = 0;
  for (std::size_t i = 0; i < word_count; ++i) any_left |= words[i] &= others[i] ^ flip;
  return any_left != 0 ? count_marked(words, word_count * block_padding) : 0;
}

// It works on encodings, in which form the choice vectorises.
template <class T>
NDFN_HOT_LOOP void copy_marked(const T* __restrict from, const std::uint64_t* marks,
                               std::size_t count, T* __restrict to) {
  using Bits = Word<T>;
  constexpr Bits span = 8 * sizeof(Bits);
  for (std::size_t first = 0; first < count; first += span) {
    const auto bits = static_cast<Bits>(marks[first / block_padding] >> first % block_padding);
    for (Bits i = 0; i < span; ++i) {
      const Bits chosen = 0 - (bits >> i & 1);
      to[first + i] = std::bit_cast<T>((std::bit_cast<Bits>(from[first + i]) & chosen) |
                                       (std::bit_cast<Bits>(to[first + i]) & ~chosen));
    }
  }
}

}  // namespace

Waiting::Waiting(std::size_t capacity) : words_(mask_words(capacity)) {}

void Waiting::assign_whole(std::size_t count) {
  count_ = size_ = count;
  std::fill_n(words_.begin(), count / block_padding, ~std::uint64_t{0});
  if (count % block_padding != 0) words_[count / block_padding] = bit_of(count) - 1;
}

void Waiting::clear() {
  std::fill_n(words_.begin(), mask_words(count_), 0);
  size_ = 0;
}

void Waiting::remove(const std::uint64_t* marks) {
  size_ = intersect(words_.data(), marks, ~std::uint64_t{0}, mask_words(count_));
}

void Waiting::remove(const Subset& subset) {
  for (std::size_t i = 0; i < subset.size(); ++i)
    words_[subset[i] / block_padding] &= ~bit_of(subset[i]);
  size_ -= subset.size();
}

void Waiting::add(const Subset& subset) {
  for (std::size_t i = 0; i < subset.size(); ++i)
    words_[subset[i] / block_padding] |= bit_of(subset[i]);
  size_ += subset.size();
}

std::size_t Waiting::keep_members(std::uint64_t* marks) const {
  return intersect(marks, words_.data(), 0, mask_words(count_));
}

void Waiting::copy_members(BlockOutput from, BlockOutput to) const {
  to.visit([&]<class T>(T* elements) {
    copy_marked(static_cast<const T*>(from.data), words_.data(), count_, elements);
  });
}

}  // namespace ndfn::math
