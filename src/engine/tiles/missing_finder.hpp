// Finds the elements of a tile at which outputs are missing. One for each thread.
#pragma once

#include "engine/interpreter.hpp"

namespace ndfn::engine {

class MissingFinder {
 public:
  MissingFinder(const Task& task, const Settings& settings, std::size_t block_size);

  // A byte for each of the tile's elements, set where every output is missing, so that there is
  // nothing to compute. Null if no operand is missing anywhere in the tile.
  const std::byte* find(std::span<Column> columns, std::size_t size);

  // For a task without a program for this: the same for a block alone.
  const std::byte* find_in(std::span<Column> columns, const Block& block) {
    return flag_missing_operands(columns, block.count, &block);
  }

  // After `find`, the positions at which this output is missing and another is not, in rising
  // order.
  [[nodiscard]] std::span<const std::uint32_t> partial(std::size_t output) const {
    return partial_[output];
  }
  [[nodiscard]] bool has_partial() const;

  [[nodiscard]] std::int64_t careful_count() const {
    return interpreter_ ? interpreter_->careful_count() : 0;
  }

 private:
  std::byte* flag_missing_operands(std::span<Column> columns, std::size_t size,
                                   const Block* block = nullptr);
  void judge(std::span<Column> columns, const Block& block, std::byte* flags);

  std::size_t block_size_;
  std::unique_ptr<Interpreter> interpreter_;  // of the task's `missing`, if it has one
  Buffer flags_;
  std::vector<std::uint32_t> positions_;
  std::vector<const double*> verdicts_;  // of each output, for the block in progress
  std::vector<std::vector<std::uint32_t>> partial_;
};

}  // namespace ndfn::engine
