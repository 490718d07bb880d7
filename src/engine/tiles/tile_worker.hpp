// Takes tiles from the sources, through the program, to the sinks. One for each thread.
#pragma once

#include "engine/interpreter.hpp"
#include "engine/tiles/missing_finder.hpp"
#include "engine/tiles/result_tile.hpp"
#include "engine/tiles/tile_loop.hpp"

namespace ndfn::engine {

class TileWorker {
 public:
  TileWorker(const Task& task, const Settings& settings, std::size_t block_size, Pipes& pipes);

  void process(std::int64_t tile_index, const Box& box);
  [[nodiscard]] Counts counts() const;

 private:
  // A truth value for each element of the tile, or one for them all.
  struct Mask {
    DType dtype;
    const std::byte* data;
    bool uniform;
  };

  void start_tile(std::int64_t tile_index);
  [[nodiscard]] std::size_t row_length() const;
  void compute(const Block& block);
  void replace_missing(const Block& block);
  void store_where_present(const Block& block);
  Mask mask_of(const formula::Program& condition);
  std::size_t choose_elements();
  void store_partly_missing(const Mask& kept);
  Mask joined_with_missing(const Mask& mask, const std::byte* marked, bool truth);
  std::size_t find(const Mask& mask, bool truth);
  void store_fill(const Mask& kept, Column& fill);
  void write(std::int64_t tile_index, std::size_t kept);

  // Calls `action` on each block of the whole tile, or of the first `count` of positions_.
  template <class Action>
  void for_blocks(std::size_t count, bool scattered, Action action);

  const Task& task_;
  Pipes& pipes_;
  std::size_t block_size_;
  bool goes_by_rows_;
  bool computes_missing_;  // and then replaces them
  std::vector<Column> columns_;
  std::vector<ResultTile> results_;
  std::unique_ptr<Interpreter> interpreter_;
  std::unique_ptr<Interpreter> condition_;
  MissingFinder missing_;
  std::int64_t masked_ = 0;  // over all outputs

  // The tile in progress.
  Box box_;
  std::size_t size_ = 0;
  std::size_t row_ = 0;  // no block of consecutive elements crosses a multiple of this
  Buffer truths_;
  std::vector<std::uint32_t> positions_;
  // Of the block in progress, if some outputs are missing where others are not.
  std::vector<double> computed_;
  std::vector<std::uint32_t> present_;
};

}  // namespace ndfn::engine
