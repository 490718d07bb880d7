#include "math/runtime/subset.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/hot_loop.hpp"
#include "math/kernel/block_kernel.hpp"

namespace ndfn::math {
namespace {

std::uint64_t bits_in_use(std::size_t word, std::size_t count) {
  const std::size_t left = count - word * block_padding;
  return left >= block_padding ? ~std::uint64_t{0} : (std::uint64_t{1} << left) - 1;
}

// A number under 128 is its own key. Above that there are 16 keys in each octave, up to 2^15.
std::uint8_t key_of(float number) {
  constexpr std::uint32_t exact_keys = 128;
  constexpr std::uint32_t first_octave = std::bit_cast<std::uint32_t>(float{exact_keys}) >> 19;
  const float size = std::fabs(number);
  if (size < exact_keys) return static_cast<std::uint8_t>(size);
  const std::uint32_t steps = (std::bit_cast<std::uint32_t>(size) >> 19) - first_octave;
  return static_cast<std::uint8_t>(exact_keys + std::min(steps, exact_keys - 1));
}

std::uint8_t key_of(double number) {
  return key_of(static_cast<float>(std::min(std::fabs(number), 0x1p15)));
}

std::uint8_t key_of(std::int32_t number) {
  return number >= 0 && number < 128 ? static_cast<std::uint8_t>(number)
                                     : key_of(static_cast<float>(number));
}

using EightPlaces = std::uint32_t __attribute__((vector_size(32)));

// For each byte, the places of its set bits in rising order.
constexpr auto places_of_bits = [] {
  std::array<std::array<std::uint32_t, 8>, 256> places{};
  for (std::uint32_t byte = 0; byte < places.size(); ++byte) {
    for (std::uint32_t bit = 0, found = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) places[byte][found++] = bit;
    }
  }
  return places;
}();

// The places of the first `count` bits that differ from `flip`. A loop over a word's bits would
// end unpredictably, so a word with several goes a byte at a time.
NDFN_HOT_LOOP std::uint32_t* list_places(const std::uint64_t* marks, std::size_t count,
                                         std::uint64_t flip, std::uint32_t* next) {
  std::uint64_t differences = 0;
  for (std::size_t word = 0; word < mask_words(count); ++word) differences |= marks[word] ^ flip;
  for (std::uint32_t first = 0; differences != 0 && first < count; first += block_padding) {
    const std::size_t word = first / block_padding;
    std::uint64_t bits = (marks[word] ^ flip) & bits_in_use(word, count);
    if ((bits & (bits - 1)) == 0) {
      *next = first + static_cast<std::uint32_t>(std::countr_zero(bits));
      next += bits != 0 ? 1 : 0;
      continue;
    }
    EightPlaces starts = EightPlaces{} + first;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i, starts += 8, bits >>= 8) {
      const auto byte = static_cast<std::uint8_t>(bits);
      EightPlaces eight;
      std::memcpy(&eight, &places_of_bits[byte], sizeof eight);
      eight += starts;
      std::memcpy(next, &eight, sizeof eight);
      next += std::popcount(byte);
    }
  }
  return next;
}

struct Counting {
  std::uint32_t operator[](std::size_t i) const { return static_cast<std::uint32_t>(i); }
};

// A counting sort. It takes no members by reference: any store to `keys` might change them.
template <class Positions, class Number>
void sort_by_key(Positions positions, std::size_t count, const Number* numbers, std::uint8_t* keys,
                 std::uint32_t* sorted) {
  std::array<std::uint32_t, 256> next{};
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) ++next[keys[i] = key_of(numbers[positions[i]])];
  std::uint32_t start = 0;
  for (std::uint32_t& entry : next) start += std::exchange(entry, start);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) sorted[next[keys[i]]++] = positions[i];
}

}  // namespace

NDFN_HOT_LOOP std::size_t count_marked(const std::uint64_t* marks, std::size_t count) {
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

void Subset::assign_marked(const Subset& from, const std::uint64_t* marks, bool mark) {
  std::uint32_t* const first = positions_.data();
  std::uint32_t* const end = list_places(marks, from.size(), mark ? 0 : ~std::uint64_t{0}, first);
  if (!from.is_whole()) {
#pragma GCC unroll 4
    for (std::uint32_t* next = first; next != end; ++next) *next = from.positions_[*next];
  }
  size_ = static_cast<std::size_t>(end - first);
  whole_ = false;
}

void Subset::assign_sorted(const Subset& from, BlockInput keys) {
  keys_.resize(positions_.size());
  keys.visit([&](const auto* numbers) {
    if (from.is_whole()) {
      sort_by_key(Counting{}, from.size(), numbers, keys_.data(), positions_.data());
    } else {
      sort_by_key(from.positions_.data(), from.size(), numbers, keys_.data(), positions_.data());
    }
  });
  size_ = from.size();
  whole_ = false;
}

bool Subset::has_mixed(BlockInput keys) const {
  constexpr std::size_t probes = 32;
  constexpr double least_mean_difference = 3;
  if (size_ < 4 * probes || keys.format == Format::repeated) return false;
  double differences = 0;
  for (std::size_t i = 0; i < probes; ++i)
    differences += std::fabs(keys[(*this)[i + 1]] - keys[(*this)[i]]);
  return !(differences < least_mean_difference * probes);
}

void Subset::gather(BlockInput block, double* packed) const {
  block.visit([&](const auto* elements) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size_; ++i) packed[i] = elements[positions_[i]];
  });
}

void Subset::scatter(const double* packed, BlockOutput block) const {
  block.visit([&]<class T>(T* elements) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size_; ++i) elements[positions_[i]] = static_cast<T>(packed[i]);
  });
}

}  // namespace ndfn::math
