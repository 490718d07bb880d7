#include "engine/tiles/column.hpp"

#include <algorithm>

#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {

Column::Column(const Input& input, Order order, std::size_t largest_block)
    : input_(&input), order_(order), parts_(part_count(dtype())) {
  for (Converted& part : parts_) part.values.resize(math::padded(largest_block));
}

void Column::start_tile(const Box& box, std::size_t row) {
  box_ = &box;
  row_ = row;
  view_.reset();
  form_.reset();
  data_ = nullptr;
  for (Converted& part : parts_) part.repeated_element = nullptr;
}

void Column::read() {
  if (view_) return;
  view_ = with_context(input_->label, [&] { return input_->source->read(*box_, read_buffer_); });
}

Column::Form Column::form() {
  read();
  if (!form_) form_ = form_of(view_.value());
  return *form_;
}

Column::Form Column::form_of(const TileView& view) const {
  const Dims& shape = box_->count;
  // How many elements from the first on are all one, and how many are consecutive.
  std::int64_t same = 1;
  std::int64_t consecutive = 1;
  std::int64_t size = 1;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const std::size_t axis = order_ == Order::f ? i : shape.size() - 1 - i;
    if (same == size && view.strides[axis] == 0) same *= shape[axis];
    if (consecutive == size && view.strides[axis] == size) consecutive *= shape[axis];
    size *= shape[axis];
  }
  if (same == size) return Form::uniform;
  if (consecutive == size) return Form::contiguous;
  const auto row = static_cast<std::int64_t>(row_);
  return same >= row          ? Form::uniform_rows
         : consecutive >= row ? Form::contiguous_rows
                              : Form::other;
}

const std::byte* Column::element_at(std::size_t place) const {
  const TileView& view = view_.value();
  const Dims& shape = box_->count;
  auto rest = static_cast<std::int64_t>(place);
  std::int64_t offset = 0;
  for (std::size_t i = 0; rest > 0; ++i) {
    const std::size_t axis = order_ == Order::f ? i : shape.size() - 1 - i;
    offset += rest % shape[axis] * view.strides[axis];
    rest /= shape[axis];
  }
  return view.data + offset * static_cast<std::int64_t>(size_of(dtype()));
}

const std::byte* Column::data() {
  if (data_ != nullptr) return data_;
  if (form() == Form::uniform || form() == Form::contiguous) return data_ = element_at(0);
  const std::size_t size = size_of(dtype());
  std::byte* copy = lined_up_.reserve(static_cast<std::size_t>(element_count(box_->count)) * size);
  pack_elements(view_.value(), box_->count, size, order_, copy);
  return data_ = copy;
}

const std::byte* Column::stored(const Block& block) {
  const std::size_t size = size_of(dtype());
  if (block.positions == nullptr)
    return form() == Form::contiguous_rows ? element_at(block.first) : data() + block.first * size;
  std::byte* gathered = gathered_.reserve(block.count * size);
  gather_elements(data(), block.scattered(), size, gathered);
  return gathered;
}

const std::byte* Column::only_element(const Block& block) {
  if (form() == Form::uniform) return element_at(0);
  return form() == Form::uniform_rows && block.positions == nullptr ? element_at(block.first)
                                                                    : nullptr;
}

void Column::to_doubles(const std::byte* elements, std::size_t part, std::size_t count,
                        double* to) const {
  with_context(input_->label, [&] { part_to_double(dtype(), part, elements, count, to); });
}

const double* Column::repeated(const std::byte* element, std::size_t part, std::size_t count) {
  auto& [values, repeated_element, repeated] = parts_[part];
  if (element != repeated_element || repeated < count) {
    to_doubles(element, part, 1, values.data());
    repeated_element = element;
    repeated = math::padded(count);
    std::fill_n(values.begin() + 1, repeated - 1, values[0]);
  }
  return values.data();
}

const double* Column::values(const Block& block, std::size_t part) {
  if (const std::byte* element = only_element(block)) return repeated(element, part, block.count);
  const std::byte* elements = stored(block);
  if (dtype() == DType::float64 && block.fills_vectors())
    return reinterpret_cast<const double*>(elements);
  parts_[part].repeated_element = nullptr;
  to_doubles(elements, part, block.count, parts_[part].values.data());
  return parts_[part].values.data();
}

void Column::convert(const Block& block, std::size_t part, double* to) {
  if (const std::byte* element = only_element(block)) {
    std::fill_n(to, block.count, *repeated(element, part, 1));
    return;
  }
  to_doubles(stored(block), part, block.count, to);
}

math::BlockInput Column::operand(const Block& block, std::size_t part) {
  if (const std::byte* element = only_element(block))
    return math::BlockInput::repeating(repeated(element, part, 1));
  if (block.fills_vectors() && dtype() == DType::float32)
    return reinterpret_cast<const float*>(stored(block));
  if (block.fills_vectors() && dtype() == DType::int32)
    return reinterpret_cast<const std::int32_t*>(stored(block));
  return values(block, part);
}

}  // namespace ndfn::engine
