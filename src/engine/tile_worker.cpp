#include "engine/tile_worker.hpp"

#include <algorithm>
#include <functional>

#include "tensor/convert.hpp"

namespace ndfn::engine {

TileWorker::TileWorker(const Task& task, math::Target target, std::size_t block_size, Pipes& pipes)
    : task_(task),
      pipes_(pipes),
      block_size_(block_size),
      interpreter_(task.program, target, block_size) {
  for (const Input& input : task.inputs) columns_.emplace_back(input, task.order(), block_size);
  for (const Output& output : task.outputs) results_.emplace_back(output);
  if (task.condition) condition_.emplace(*task.condition, target, block_size);
}

template <class Action>
void TileWorker::for_blocks(std::size_t count, bool scattered, Action action) {
  for (std::size_t first = 0; first < count; first += block_size_) {
    const std::uint32_t* positions = scattered ? &positions_[first] : nullptr;
    action(Block{first, std::min(block_size_, count - first), positions});
  }
}

// The elements that a mask keeps are packed into full blocks, so the others cost no kernel time.
void TileWorker::process(std::int64_t tile_index, const Box& box) {
  box_ = box;
  size_ = static_cast<std::size_t>(element_count(box.count));
  start_tile(tile_index);
  const std::size_t kept = task_.condition ? apply_mask(mask_of(*task_.condition)) : size_;
  for_blocks(kept, kept < size_, [this](const Block& block) {
    interpreter_.run(columns_, block);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      results_[i].store_computed(interpreter_.result(i), block, columns_);
    }
  });
  write(tile_index, kept);
}

Counts TileWorker::counts() const {
  Counts counts;
  for (const ResultTile& result : results_) counts += result.counts();
  counts.masked = masked_ * std::ssize(results_);
  counts.careful = interpreter_.careful_count() + (condition_ ? condition_->careful_count() : 0);
  return counts;
}

void TileWorker::start_tile(std::int64_t tile_index) {
  for (Column& column : columns_) column.start_tile(box_);
  for (ResultTile& result : results_) result.start_tile(box_);
  if (std::none_of(columns_.begin(), columns_.end(), std::mem_fn(&Column::is_sequential))) return;
  pipes_.reading.take(tile_index, [this] {
    for (Column& column : columns_) {
      if (column.is_sequential()) column.read();
    }
  });
}

TileWorker::Mask TileWorker::mask_of(const formula::Program& condition) {
  if (condition.steps.empty() && !condition.inputs.empty()) {
    Column& operand = columns_[condition.inputs[0]];
    return {operand.dtype(), operand.data(), operand.is_uniform()};
  }
  const bool uniform = std::all_of(condition.inputs.begin(), condition.inputs.end(),
                                   [this](std::size_t i) { return columns_[i].is_uniform(); });
  std::byte* truths = truths_.reserve(size_);
  Interpreter& interpreter = condition_.value();
  for_blocks(uniform ? 1 : size_, false, [&](const Block& block) {
    interpreter.run(columns_, block);
    to_truths(interpreter.result(0), block.count, truths + block.first);
  });
  return {DType::boolean, truths, uniform};
}

// Returns how many elements are kept. If that is not all, positions_ has them.
std::size_t TileWorker::apply_mask(const Mask& mask) {
  positions_.resize(std::max(positions_.size(), size_));
  const std::size_t distinct = mask.uniform ? 1 : size_;
  const auto find_kept = [&] {
    return find_positions(mask.dtype, mask.data, distinct, true, positions_.data());
  };
  const std::size_t kept = find_kept() * (size_ / distinct);
  masked_ += static_cast<std::int64_t>(size_ - kept);
  if (kept < size_ && task_.fill) {
    Column& fill = columns_[*task_.fill];
    store_fill(mask, fill, kept == 0);
    if (!fill.is_uniform()) find_kept();
  }
  return kept;
}

// A fill array is converted only where it is used, since its other values need not fit the type.
void TileWorker::store_fill(const Mask& mask, Column& fill, bool everywhere) {
  if (fill.is_uniform()) {
    for (ResultTile& result : results_) result.fill_uniformly(fill);
    return;
  }
  const std::size_t dropped =
      everywhere ? size_ : find_positions(mask.dtype, mask.data, size_, false, positions_.data());
  for_blocks(dropped, !everywhere, [&](const Block& block) {
    for (ResultTile& result : results_) result.fill(fill, block);
  });
}

void TileWorker::write(std::int64_t tile_index, std::size_t kept) {
  for (const ResultTile& result : results_) {
    Sink& sink = result.sink();
    if (kept < size_ && !task_.fill) {
      sink.write_some(box_, result.data(), std::span(positions_).first(kept));
    } else if (sink.storage().sequential) {
      pipes_.writing.take(tile_index, [&] { sink.write(box_, result.data()); });
    } else {
      sink.write(box_, result.data());
    }
  }
}

}  // namespace ndfn::engine
