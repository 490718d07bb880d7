#include "engine/tiles/column.hpp"

#include <algorithm>

#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {

Column::Column(const Input& input, Order order, std::size_t largest_block)
    : input_(&input), order_(order), values_(math::padded(largest_block)) {}

void Column::start_tile(const Box& box) {
  box_ = &box;
  view_.reset();
  data_ = nullptr;
  repeated_ = 0;
}

void Column::read() {
  if (view_) return;
  view_ = with_context(input_->label, [&] { return input_->source->read(*box_, read_buffer_); });
}

bool Column::is_uniform() {
  line_up();
  return uniform_;
}

const std::byte* Column::data() {
  line_up();
  return data_;
}

void Column::line_up() {
  if (data_ != nullptr) return;
  read();
  const TileView& view = view_.value();
  const Dims& shape = box_->count;
  uniform_ = true;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    uniform_ = uniform_ && (shape[axis] == 1 || view.strides[axis] == 0);
  }
  data_ = view.data;
  if (uniform_ || Layout{shape, view.strides}.is_contiguous(order_)) return;
  const std::size_t size = size_of(dtype());
  std::byte* copy = lined_up_.reserve(static_cast<std::size_t>(element_count(shape)) * size);
  pack_elements(view, shape, size, order_, copy);
  data_ = copy;
}

const std::byte* Column::stored(const Block& block) {
  const std::size_t size = size_of(dtype());
  if (block.positions == nullptr) return data() + block.first * size;
  std::byte* gathered = gathered_.reserve(block.count * size);
  gather_elements(data(), block.scattered(), size, gathered);
  return gathered;
}

const double* Column::values(const Block& block) {
  const auto convert = [&](const std::byte* from, std::size_t count) {
    with_context(input_->label, [&] { to_double(dtype(), from, count, values_.data()); });
  };
  if (is_uniform()) {
    if (repeated_ < block.count) {
      convert(data_, 1);
      repeated_ = math::padded(block.count);
      std::fill_n(values_.begin() + 1, repeated_ - 1, values_[0]);
    }
  } else if (dtype() == DType::float64 && block.fills_vectors()) {
    return reinterpret_cast<const double*>(stored(block));
  } else {
    convert(stored(block), block.count);
  }
  return values_.data();
}

math::BlockInput Column::operand(const Block& block) {
  if (is_uniform()) return math::BlockInput::repeating(values({0, 1}));
  if (block.fills_vectors() && dtype() == DType::float32)
    return reinterpret_cast<const float*>(stored(block));
  if (block.fills_vectors() && dtype() == DType::int32)
    return reinterpret_cast<const std::int32_t*>(stored(block));
  return values(block);
}

}  // namespace ndfn::engine
