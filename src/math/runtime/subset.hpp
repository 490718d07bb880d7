// Some of the positions in a block, and the ways in which they are selected and ordered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "math/kernel/block_data.hpp"

namespace ndfn::math {

// How many of the first `count` bits are set.
std::size_t count_marked(const std::uint64_t* marks, std::size_t count);

class Subset {
 public:
  explicit Subset(std::size_t capacity) : positions_(capacity + spare) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  // Whether this is 0, 1, ... in order, which is not written out.
  [[nodiscard]] bool is_whole() const { return whole_; }
  std::uint32_t operator[](std::size_t i) const {
    return whole_ ? static_cast<std::uint32_t>(i) : positions_[i];
  }

  void assign_whole(std::size_t count);

  // Becomes the members of `from` whose bit in `marks` equals `mark`.
  void assign_marked(const Subset& from, const std::uint64_t* marks, bool mark);

  // Becomes `from`, roughly ordered by the sizes of the whole numbers at its positions in `keys`.
  void assign_sorted(const Subset& from, BlockInput keys);

  // Judged from the first members: whether neighbours' keys differ enough for a sort to pay.
  [[nodiscard]] bool has_mixed(BlockInput keys) const;

  // For a subset that is not whole, and a block that is not a repeated number.
  void gather(BlockInput block, double* packed) const;
  void scatter(const double* packed, BlockOutput block) const;

 private:
  static constexpr std::size_t spare = 8;  // positions are written in eights

  std::vector<std::uint32_t> positions_;
  std::vector<std::uint8_t> keys_;
  std::size_t size_ = 0;
  bool whole_ = false;
};

}  // namespace ndfn::math
