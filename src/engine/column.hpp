// One operand's share of a tile, lined up in the result's order and handed out in blocks.
#pragma once

#include <span>

#include "engine/task.hpp"
#include "math/block_buffer.hpp"

namespace ndfn::engine {

// Elements of a tile: `count` from `first` on, or else those at `positions`.
struct Block {
  std::size_t first = 0;
  std::size_t count = 0;
  const std::uint32_t* positions = nullptr;

  [[nodiscard]] std::span<const std::uint32_t> scattered() const { return {positions, count}; }
  std::size_t operator[](std::size_t i) const {
    return positions != nullptr ? positions[i] : first + i;
  }
};

class Column {
 public:
  Column(const Input& input, std::size_t largest_block);

  [[nodiscard]] const Input& input() const { return *input_; }
  [[nodiscard]] DType dtype() const { return input_->source->dtype(); }
  // Whether the tile has one value throughout, in which case data() holds only that.
  [[nodiscard]] bool is_uniform() const { return uniform_; }
  [[nodiscard]] const std::byte* data() const { return data_; }

  void read(const Box& box);
  void line_up(const Dims& tile_shape, Order order);

  // The block as doubles, with room up to its padded size. Valid until the next call.
  const double* values(const Block& block);

 private:
  const Input* input_;
  Buffer read_buffer_;
  Buffer lined_up_;
  Buffer gathered_;
  math::BlockBuffer values_;
  TileView view_{};
  const std::byte* data_ = nullptr;
  bool uniform_ = false;
  std::size_t repeated_ = 0;  // how many of values_ hold the uniform value
};

}  // namespace ndfn::engine
