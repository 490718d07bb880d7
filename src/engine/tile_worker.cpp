#include "engine/tile_worker.hpp"

#include <algorithm>
#include <cmath>

#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {

TileWorker::TileWorker(const Task& task, const Settings& settings, Pipes& pipes)
    : task_(task),
      pipes_(pipes),
      block_size_(settings.block),
      dtype_(task.sink->storage().dtype),
      interpreter_(task.program, settings.target, settings.block),
      inputs_(task.inputs.size()),
      stored_values_(settings.block) {
  for (const Input* operand : task.operands()) columns_.emplace_back(*operand, settings.block);
}

template <class Action>
void TileWorker::for_blocks(std::size_t count, bool scattered, Action action) {
  for (std::size_t first = 0; first < count; first += block_size_) {
    const std::uint32_t* positions = scattered ? &positions_[first] : nullptr;
    action(Block{first, std::min(block_size_, count - first), positions});
  }
}

void TileWorker::process(std::int64_t tile_index, const Box& box) {
  box_ = box;
  size_ = static_cast<std::size_t>(element_count(box.count));
  result_ = result_buffer_.reserve(size_ * size_of(dtype_));
  first_new_.reset();
  read(tile_index);
  if (task_.mask) {
    apply_mask(columns_[inputs_.size()], columns_[inputs_.size() + 1]);
  } else {
    for_blocks(size_, false, [this](const Block& block) { compute(block); });
  }

  Counts tile;
  tile.elements = static_cast<std::int64_t>(size_);
  if (first_new_) {
    tile.first_new = box.start;
    auto rank = static_cast<std::int64_t>(*first_new_);
    for (std::size_t axis = box.count.size(); axis-- > 0; rank /= box.count[axis]) {
      (*tile.first_new)[axis] += rank % box.count[axis];
    }
  }
  counts_ += tile;

  const auto write = [&] { task_.sink->write(box, result_); };
  task_.sink->storage().sequential ? pipes_.writing.take(tile_index, write) : write();
}

Counts TileWorker::counts() const {
  Counts counts = counts_;
  counts.careful = interpreter_.careful_count();
  return counts;
}

void TileWorker::read(std::int64_t tile_index) {
  const auto read_those = [this](bool sequential) {
    for (Column& column : columns_) {
      if (column.input().source->storage().sequential == sequential) column.read(box_);
    }
  };
  const auto is_pipe = [](const Column& c) { return c.input().source->storage().sequential; };
  if (std::any_of(columns_.begin(), columns_.end(), is_pipe)) {
    pipes_.reading.take(tile_index, [&] { read_those(true); });
  }
  read_those(false);
  for (Column& column : columns_) column.line_up(box_.count, task_.sink->order());
}

// The elements that the mask keeps are packed into full blocks, so the others cost no kernel time.
void TileWorker::apply_mask(Column& mask, Column& fill) {
  positions_.resize(std::max(positions_.size(), size_));
  const std::size_t distinct = mask.is_uniform() ? 1 : size_;
  const auto find_kept = [&] {
    return find_positions(mask.dtype(), mask.data(), distinct, true, positions_.data());
  };
  const std::size_t kept = find_kept() * (size_ / distinct);
  counts_.masked += static_cast<std::int64_t>(size_ - kept);
  if (kept < size_) {
    store_fill(mask, fill, kept == 0);
    if (!fill.is_uniform()) find_kept();
  }
  for_blocks(kept, kept < size_, [this](const Block& block) { compute(block); });
}

// A fill array is converted only where it is used, since its other values need not fit the type.
void TileWorker::store_fill(Column& mask, Column& fill, bool everywhere) {
  const auto store_block = [&](const Block& block) {
    const double* values = fill.values(block);
    with_context(fill.input().label, [&] { store(values, block); });
  };
  if (fill.is_uniform()) {
    store_block({0, 1});
    repeat_element(result_, size_, size_of(dtype_), result_);
  } else if (everywhere) {
    for_blocks(size_, false, store_block);
  } else {
    const auto dropped = find_positions(mask.dtype(), mask.data(), size_, false, positions_.data());
    for_blocks(dropped, true, store_block);
  }
}

void TileWorker::compute(const Block& block) {
  for (std::size_t i = 0; i < inputs_.size(); ++i) inputs_[i] = columns_[i].values(block);
  const double* values = interpreter_.run(inputs_, block.count);
  const bool non_finite = with_context("the result", [&] { return store(values, block); });
  if (non_finite) count_new_non_finite(block);
}

bool TileWorker::store(const double* values, const Block& block) {
  const std::size_t size = size_of(dtype_);
  const bool scattered = block.positions != nullptr;
  std::byte* to = scattered ? narrowed_.reserve(block.count * size) : result_ + block.first * size;
  const bool non_finite = narrow(values, block.count, dtype_, to);
  if (scattered) scatter_elements(to, block.scattered(), size, result_);
  stored_block_ = to;
  return non_finite;
}

// Judged on the stored values, so that an overflow of the result's type counts.
void TileWorker::count_new_non_finite(const Block& block) {
  widen(dtype_, stored_block_, block.count, stored_values_.data());
  for (std::size_t i = 0; i < block.count; ++i) {
    const auto finite = [i](const double* input) { return std::isfinite(input[i]); };
    if (finite(stored_values_.data()) || !std::all_of(inputs_.begin(), inputs_.end(), finite)) {
      continue;
    }
    ++(std::isnan(stored_values_[i]) ? counts_.new_nan : counts_.new_inf);
    first_new_ = std::min(first_new_.value_or(size_), rank_in_c_order(block[i]));
  }
}

std::size_t TileWorker::rank_in_c_order(std::size_t tile_position) const {
  if (task_.sink->order() == Order::c) return tile_position;
  std::size_t rank = 0;
  for (const std::int64_t count : box_.count) {
    const auto length = static_cast<std::size_t>(count);
    rank = rank * length + tile_position % length;
    tile_position /= length;
  }
  return rank;
}

}  // namespace ndfn::engine
