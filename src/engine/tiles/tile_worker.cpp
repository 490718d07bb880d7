#include "engine/tiles/tile_worker.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "ndfn/error.hpp"
#include "tensor/convert.hpp"

namespace ndfn::engine {
namespace {

// Blocks of shorter rows would cost more than copies of the broadcast operands.
constexpr std::size_t shortest_row = 512;

// Plain arithmetic on a missing element costs less than packing the others would. It must then be
// of no consequence: NaN in its place can be stored, and is not counted as new.
bool can_compute_missing(const Task& task, const Settings& settings) {
  if (task.condition || task.missing || !is_plain_arithmetic(task.program, settings.isa))
    return false;
  for (std::size_t i = 0; i < task.inputs.size(); ++i) {
    const DType dtype = task.inputs[i].source->dtype();
    const auto is_harmless = [&](const Output& output) {
      return is_inexact(output.sink->storage().dtype) && !output.missing.is_reserved &&
             std::ranges::count(output.causes, i) > 0;
    };
    if ((task.inputs[i].has_missing && !std::ranges::all_of(task.outputs, is_harmless)) ||
        dtype == DType::int64 || dtype == DType::uint64)
      return false;
  }
  return true;
}

}  // namespace

TileWorker::TileWorker(const Task& task, const Settings& settings, std::size_t block_size,
                       Pipes& pipes)
    : task_(task),
      pipes_(pipes),
      block_size_(block_size),
      goes_by_rows_(settings.device.is_cpu()),
      computes_missing_(can_compute_missing(task, settings)),
      interpreter_(make_interpreter(task.program, settings, block_size)),
      missing_(task, settings, block_size) {
  for (const Input& input : task.inputs) columns_.emplace_back(input, task.order(), block_size);
  for (const Output& output : task.outputs) results_.emplace_back(output);
  if (task.condition) condition_ = make_interpreter(*task.condition, settings, block_size);
}

// Whole vectors are read and stored in place, so the rest of a row is a block of its own.
template <class Action>
void TileWorker::for_blocks(std::size_t count, bool scattered, Action action) {
  const std::size_t row = scattered ? count : std::min(row_, count);
  for (std::size_t first = 0; first < count;) {
    std::size_t length = std::min(block_size_, row - first % row);
    if (row < count && length > math::block_padding) length -= length % math::block_padding;
    action(Block{first, length, scattered ? &positions_[first] : nullptr});
    first += length;
  }
}

// The elements that a mask keeps are packed into full blocks, so the others cost no kernel time.
void TileWorker::process(std::int64_t tile_index, const Box& box) {
  box_ = box;
  size_ = static_cast<std::size_t>(element_count(box.count));
  start_tile(tile_index);
  const std::size_t kept = computes_missing_ ? size_ : choose_elements();
  for_blocks(kept, kept < size_, [this](const Block& block) {
    compute(block);
    if (computes_missing_) replace_missing(block);
  });
  write(tile_index, kept);
}

void TileWorker::replace_missing(const Block& block) {
  const std::byte* flags = missing_.find_in(columns_, block);
  if (flags == nullptr) return;
  for (ResultTile& result : results_) result.store_missing_where(flags, block);
}

void TileWorker::compute(const Block& block) {
  const formula::Program& program = task_.program;
  if (task_.accumulates() && program.steps.empty() && program.constants.empty() &&
      program.results.size() == results_.size()) {
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const auto [input, part] = program.inputs[program.results[i]];
      results_[i].store_terms(columns_[input], part, block);
    }
    return;
  }
  const auto place = results_.size() == 1 ? results_[0].place_of(block) : std::nullopt;
  if (place && interpreter_->run_into(columns_, block, *place))
    return results_[0].check_placed(block, columns_);
  interpreter_->run(columns_, block);
  if (missing_.has_partial()) return store_where_present(block);
  std::size_t next = 0;
  for (ResultTile& result : results_) {
    const double* real = interpreter_->result(next++);
    result.store_computed({real, result.is_complex() ? interpreter_->result(next++) : nullptr},
                          block, columns_);
  }
}

// The results are copied first, since one may lie in a column's buffer, which storing reuses.
void TileWorker::store_where_present(const Block& block) {
  computed_.resize(task_.program.results.size() * block.count);
  for (std::size_t r = 0; r < task_.program.results.size(); ++r)
    std::copy_n(interpreter_->result(r), block.count, &computed_[r * block.count]);
  double* unstored = computed_.data();
  const auto next_part = [&] { return std::exchange(unstored, unstored + block.count); };
  for (std::size_t output = 0; output < results_.size(); ++output) {
    double* real = next_part();
    double* imaginary = results_[output].is_complex() ? next_part() : nullptr;
    const std::span<const std::uint32_t> marked = missing_.partial(output);
    auto next = std::lower_bound(marked.begin(), marked.end(), block[0]);
    present_.clear();
    for (std::size_t i = 0; i < block.count; ++i) {
      while (next != marked.end() && *next < block[i]) ++next;
      if (next != marked.end() && *next == block[i]) continue;
      real[present_.size()] = real[i];
      if (imaginary != nullptr) imaginary[present_.size()] = imaginary[i];
      present_.push_back(static_cast<std::uint32_t>(block[i]));
    }
    if (present_.empty()) continue;
    results_[output].store_computed({real, imaginary}, {0, present_.size(), present_.data()},
                                    columns_);
  }
}

Counts TileWorker::counts() const {
  Counts counts;
  for (const ResultTile& result : results_) counts += result.counts();
  counts.masked = masked_;
  counts.careful = interpreter_->careful_count() + (condition_ ? condition_->careful_count() : 0) +
                   missing_.careful_count();
  return counts;
}

// A row is the tile's fastest axes, for as long as each operand is broadcast along all of them or
// along none. Within one, operands need not be copied to be lined up.
std::size_t TileWorker::row_length() const {
  if (!goes_by_rows_) return size_;
  const std::size_t rank = box_.count.size();
  std::size_t length = 1;
  std::size_t fastest = 0;
  for (std::size_t i = 0; i < rank; ++i) {
    const std::size_t axis = task_.order() == Order::f ? i : rank - 1 - i;
    if (length == 1) fastest = axis;
    const auto changes = [&](const Input& input) {
      const Dims& strides = input.source->storage().layout.strides;
      return (strides[axis] == 0) != (strides[fastest] == 0);
    };
    if (box_.count[axis] > 1 && std::ranges::any_of(task_.inputs, changes)) break;
    length *= static_cast<std::size_t>(box_.count[axis]);
  }
  return length >= shortest_row ? length : size_;
}

void TileWorker::start_tile(std::int64_t tile_index) {
  row_ = row_length();
  for (Column& column : columns_) column.start_tile(box_, row_);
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
    Column& operand = columns_[condition.inputs[0].input];
    if (!is_complex(operand.dtype()))
      return {operand.dtype(), operand.data(), operand.is_uniform()};
  }
  const bool uniform =
      std::all_of(condition.inputs.begin(), condition.inputs.end(),
                  [this](formula::Load load) { return columns_[load.input].is_uniform(); });
  std::byte* truths = truths_.reserve(size_);
  for_blocks(uniform ? 1 : size_, false, [&](const Block& block) {
    condition_->run(columns_, block);
    to_truths(condition_->result(0), block.count, truths + block.first);
  });
  return {DType::boolean, truths, uniform};
}

// Stores the elements that are not to be computed, and returns how many are. If that is not all,
// positions_ has them.
std::size_t TileWorker::choose_elements() {
  constexpr static std::byte yes{1};
  const std::byte* marked = missing_.find(columns_, size_);
  if (!task_.condition && marked == nullptr) return size_;
  Mask mask = task_.condition ? mask_of(*task_.condition) : Mask{DType::boolean, &yes, true};
  // A missing element stays missing, and so is not filled.
  if (marked != nullptr) mask = joined_with_missing(mask, marked, true);
  std::size_t kept = find(mask, true);
  masked_ += static_cast<std::int64_t>((size_ - kept) * results_.size());
  if (kept < size_ && task_.fill) {
    Column& fill = columns_[*task_.fill];
    store_fill(mask, fill);
    if (!fill.is_uniform()) find(mask, true);
  }
  if (marked == nullptr) return kept;
  store_partly_missing(mask);
  const std::size_t missing = find({DType::boolean, marked, false}, true);
  for (ResultTile& result : results_) result.store_missing(std::span(positions_).first(missing));
  return find(joined_with_missing(mask, marked, false), true);
}

// Where only some outputs are missing. They count as that, even if the element is masked.
void TileWorker::store_partly_missing(const Mask& kept) {
  for (std::size_t i = 0; i < results_.size(); ++i) {
    results_[i].store_missing(missing_.partial(i));
    for (const std::uint32_t position : missing_.partial(i))
      masked_ -= kept.data[position] == std::byte{0} ? 1 : 0;
  }
}

// The mask, but with this truth value at the missing elements.
TileWorker::Mask TileWorker::joined_with_missing(const Mask& mask, const std::byte* marked,
                                                 bool truth) {
  std::byte* truths = truths_.reserve(size_);
  const std::size_t size = size_;
  if (mask.uniform || mask.data != truths) {
    const std::size_t kept = find(mask, true);
    std::fill_n(truths, size, std::byte{kept == size});
    for (std::size_t i = 0; kept < size && i < kept; ++i) truths[positions_[i]] = std::byte{1};
  }
  for (std::size_t i = 0; i < size; ++i)
    truths[i] = truth ? truths[i] | marked[i] : truths[i] & ~marked[i];
  return {DType::boolean, truths, false};
}

// How many elements have this truth value. Unless the mask is uniform, positions_ gets them.
std::size_t TileWorker::find(const Mask& mask, bool truth) {
  positions_.resize(std::max(positions_.size(), size_));
  const std::size_t distinct = mask.uniform ? 1 : size_;
  return find_positions(mask.dtype, mask.data, distinct, truth, positions_.data()) *
         (size_ / distinct);
}

// A fill array is converted only where it is used, since its other values need not fit the type.
void TileWorker::store_fill(const Mask& kept, Column& fill) {
  if (fill.is_uniform()) {
    for (ResultTile& result : results_) result.fill_uniformly(fill);
    return;
  }
  const std::size_t dropped = find(kept, false);
  for_blocks(dropped, dropped < size_, [&](const Block& block) {
    for (ResultTile& result : results_) result.fill(fill, block);
  });
}

void TileWorker::write(std::int64_t tile_index, std::size_t kept) {
  for (std::size_t i = 0; i < results_.size(); ++i) {
    const ResultTile& result = results_[i];
    if (kept < size_ && task_.condition && !task_.fill) {
      result.sink().write_some(box_, result.data(), std::span(positions_).first(kept));
      continue;
    }
    const auto in_turn = [&](const auto& action) { pipes_.writing[i].take(tile_index, action); };
    with_context(result.label(),
                 [&] { result.sink().write_in_turn(box_, result.data(), in_turn); });
  }
}

}  // namespace ndfn::engine
