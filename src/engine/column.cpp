#include "engine/column.hpp"

#include <algorithm>

#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {

Column::Column(const Input& input, std::size_t largest_block)
    : input_(&input), values_(math::padded(largest_block)) {}

void Column::read(const Box& box) {
  view_ = with_context(input_->label, [&] { return input_->source->read(box, read_buffer_); });
}

void Column::line_up(const Dims& tile_shape, Order order) {
  uniform_ = true;
  for (std::size_t axis = 0; axis < tile_shape.size(); ++axis) {
    uniform_ = uniform_ && (tile_shape[axis] == 1 || view_.strides[axis] == 0);
  }
  repeated_ = 0;
  data_ = view_.data;
  if (uniform_ || Layout{tile_shape, view_.strides}.is_contiguous(order)) return;
  const std::size_t size = size_of(dtype());
  std::byte* copy = lined_up_.reserve(static_cast<std::size_t>(element_count(tile_shape)) * size);
  pack_elements(view_, tile_shape, size, order, copy);
  data_ = copy;
}

const double* Column::values(const Block& block) {
  const auto convert = [&](const std::byte* from, std::size_t count) {
    with_context(input_->label, [&] { widen(dtype(), from, count, values_.data()); });
  };
  const std::size_t size = size_of(dtype());
  if (uniform_) {
    if (repeated_ < block.count) {
      convert(data_, 1);
      repeated_ = math::padded(block.count);
      std::fill_n(values_.begin() + 1, repeated_ - 1, values_[0]);
    }
  } else if (block.positions != nullptr) {
    std::byte* gathered = gathered_.reserve(block.count * size);
    gather_elements(data_, block.scattered(), size, gathered);
    convert(gathered, block.count);
  } else if (dtype() == DType::float64 && block.count == math::padded(block.count)) {
    return reinterpret_cast<const double*>(data_) + block.first;
  } else {
    convert(data_ + block.first * size, block.count);
  }
  return values_.data();
}

}  // namespace ndfn::engine
