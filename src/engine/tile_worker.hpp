// Takes tiles from the sources, through the program, to the sink. One for each thread.
#pragma once

#include "engine/column.hpp"
#include "engine/interpreter.hpp"
#include "engine/turns.hpp"

namespace ndfn::engine {

// What the threads share.
struct Pipes {
  Turns reading;
  Turns writing;
};

class TileWorker {
 public:
  TileWorker(const Task& task, const Settings& settings, Pipes& pipes);

  void process(std::int64_t tile_index, const Box& box);
  [[nodiscard]] Counts counts() const;

 private:
  void read(std::int64_t tile_index);
  void apply_mask(Column& mask, Column& fill);
  void store_fill(Column& mask, Column& fill, bool everywhere);
  void compute(const Block& block);
  bool store(const double* values, const Block& block);
  void count_new_non_finite(const Block& block);
  [[nodiscard]] std::size_t rank_in_c_order(std::size_t tile_position) const;

  // Calls `action` on each block of the whole tile, or of the first `count` of positions_.
  template <class Action>
  void for_blocks(std::size_t count, bool scattered, Action action);

  const Task& task_;
  Pipes& pipes_;
  std::size_t block_size_;
  DType dtype_;
  std::vector<Column> columns_;
  Interpreter interpreter_;
  Counts counts_;

  // The tile in progress.
  Box box_;
  std::size_t size_ = 0;
  std::byte* result_ = nullptr;
  std::optional<std::size_t> first_new_;  // as its rank in C order

  std::vector<const double*> inputs_;
  std::vector<std::uint32_t> positions_;
  Buffer result_buffer_;
  Buffer narrowed_;
  const std::byte* stored_block_ = nullptr;
  math::BlockBuffer stored_values_;
};

}  // namespace ndfn::engine
