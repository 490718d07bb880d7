// One operand's share of a tile, lined up in the result's order and handed out in blocks.
#pragma once

#include <span>

#include "engine/task.hpp"
#include "math/kernel/block_buffer.hpp"
#include "math/kernel/block_data.hpp"

namespace ndfn::engine {

// Elements of a tile: `count` from `first` on, or else those at `positions`.
struct Block {
  std::size_t first = 0;
  std::size_t count = 0;
  const std::uint32_t* positions = nullptr;

  [[nodiscard]] std::span<const std::uint32_t> scattered() const { return {positions, count}; }
  // Whether kernels, which work on whole vectors, stay within it.
  [[nodiscard]] bool fills_vectors() const { return count == math::padded(count); }
  std::size_t operator[](std::size_t i) const {
    return positions != nullptr ? positions[i] : first + i;
  }
};

class Column {
 public:
  Column(const Input& input, Order order, std::size_t largest_block);

  [[nodiscard]] const Input& input() const { return *input_; }
  [[nodiscard]] DType dtype() const { return input_->source->dtype(); }
  [[nodiscard]] bool is_sequential() const { return input_->source->storage().sequential; }

  // Nothing is read until it is needed, so a masked tile or a hoisted operand costs nothing.
  // No block of consecutive elements will cross a multiple of `row`, which is that of whole axes.
  void start_tile(const Box& box, std::size_t row);
  void read();

  // Whether the tile has one value throughout, in which case data() holds only that.
  bool is_uniform() { return form() == Form::uniform; }
  const std::byte* data();

  // Null unless the way it is stored shows that all of the block's elements are that one.
  const std::byte* only_element(const Block& block);

  // The block's elements of a tile that is not uniform. Valid until another block is asked for.
  const std::byte* stored(const Block& block);

  // One part of the block as doubles, with room up to its padded size. Valid until another block is
  // asked for.
  const double* values(const Block& block, std::size_t part = 0);

  void convert(const Block& block, std::size_t part, double* to);

  // The same in any format that kernels read, which spares the common types a conversion.
  math::BlockInput operand(const Block& block, std::size_t part);

 private:
  // How the tile lies as it was read.
  enum class Form { uniform, contiguous, uniform_rows, contiguous_rows, other };

  // One part of the elements, as doubles.
  struct Converted {
    math::BlockBuffer values;
    const std::byte* repeated_element = nullptr;
    std::size_t repeated = 0;  // how many of the values hold that element
  };

  Form form();
  [[nodiscard]] Form form_of(const TileView& view) const;
  // The element at this place in the tile's order.
  [[nodiscard]] const std::byte* element_at(std::size_t place) const;
  const double* repeated(const std::byte* element, std::size_t part, std::size_t count);
  void to_doubles(const std::byte* elements, std::size_t part, std::size_t count, double* to) const;

  const Input* input_;
  Order order_;
  Buffer read_buffer_;
  Buffer lined_up_;
  Buffer gathered_;
  std::vector<Converted> parts_;
  const Box* box_ = nullptr;
  std::optional<TileView> view_;
  std::size_t row_ = 0;
  std::optional<Form> form_;
  const std::byte* data_ = nullptr;  // null until it is lined up
};

}  // namespace ndfn::engine
