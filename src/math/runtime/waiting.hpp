// The elements of a block that have no value yet, as a bit for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "math/kernel/block_data.hpp"
#include "math/runtime/subset.hpp"

namespace ndfn::math {

class Waiting {
 public:
  explicit Waiting(std::size_t capacity);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool is_whole() const { return size_ == count_; }
  [[nodiscard]] const std::uint64_t* marks() const { return words_.data(); }

  void assign_whole(std::size_t count);
  void clear();
  void remove(const std::uint64_t* marks);
  // These two are for members, and for elements that are not members.
  void remove(const Subset& subset);
  void add(const Subset& subset);

  // Clears the marks of the other elements, and returns how many are left.
  std::size_t keep_members(std::uint64_t* marks) const;

  // Copies the members' values from one block to another of its type, and leaves the rest.
  void copy_members(BlockOutput from, BlockOutput to) const;

 private:
  std::vector<std::uint64_t> words_;  // with no bit set past count_
  std::size_t count_ = 0;
  std::size_t size_ = 0;
};

}  // namespace ndfn::math
