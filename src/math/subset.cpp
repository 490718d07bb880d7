#include "math/subset.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "math/block_kernel.hpp"
#include "math/lanes/lanes.hpp"

namespace ndfn::math {
namespace {

std::uint64_t bits_in_use(std::size_t word, std::size_t count) {
  const std::size_t left = count - word * block_padding;
  return left >= block_padding ? ~std::uint64_t{0} : (std::uint64_t{1} << left) - 1;
}

std::uint8_t key_of(double number) {
  return static_cast<std::uint8_t>(std::bit_cast<std::uint64_t>(number + rounding_shift));
}

}  // namespace

std::size_t count_marked(const std::uint64_t* marks, std::size_t count) {
  int marked = 0;
  for (std::size_t word = 0; word < mask_words(count); ++word) {
    marked += std::popcount(marks[word] & bits_in_use(word, count));
  }
  return static_cast<std::size_t>(marked);
}

void Subset::assign_whole(std::size_t count) {
  size_ = count;
  whole_ = true;
}

void Subset::clear() {
  size_ = 0;
  whole_ = false;
}

void Subset::append_marked(const Subset& from, const std::uint64_t* marks, bool mark) {
  std::uint32_t* next = positions_.data() + size_;
  for (std::size_t word = 0; word < mask_words(from.size()); ++word) {
    std::uint64_t bits = (mark ? marks[word] : ~marks[word]) & bits_in_use(word, from.size());
    for (; bits != 0; bits &= bits - 1) {
      *next++ = from[word * block_padding + static_cast<std::size_t>(std::countr_zero(bits))];
    }
  }
  size_ = static_cast<std::size_t>(next - positions_.data());
}

void Subset::assign_sorted(const Subset& from, const double* keys) {
  std::array<std::uint32_t, 256> next{};
  for (std::size_t i = 0; i < from.size(); ++i) ++next[key_of(keys[from[i]])];
  std::uint32_t start = 0;
  for (std::uint32_t& entry : next) start += std::exchange(entry, start);
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::uint32_t position = from[i];
    positions_[next[key_of(keys[position])]++] = position;
  }
  size_ = from.size();
  whole_ = false;
}

bool Subset::has_mixed(const double* keys) const {
  constexpr std::size_t probes = 32;
  constexpr double least_mean_gap = 3;
  if (size_ < 4 * probes) return false;
  double gaps = 0;
  for (std::size_t i = 0; i < probes; ++i)
    gaps += std::fabs(keys[(*this)[i + 1]] - keys[(*this)[i]]);
  return !(gaps < least_mean_gap * probes);
}

void Subset::gather(const double* block, double* packed) const {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size_; ++i) packed[i] = block[positions_[i]];
}

void Subset::scatter(const double* packed, double* block) const {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size_; ++i) block[positions_[i]] = packed[i];
}

}  // namespace ndfn::math
