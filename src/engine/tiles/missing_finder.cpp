#include "engine/tiles/missing_finder.hpp"

#include <algorithm>
#include <bit>

#include "math/families/basic/missing_bits.hpp"
#include "tensor/convert.hpp"
#include "tensor/missing.hpp"

namespace ndfn::engine {

static_assert(std::bit_cast<std::uint64_t>(missing_mark<double>) == math::missing_bits);

MissingFinder::MissingFinder(const Task& task, const Settings& settings, std::size_t block_size)
    : block_size_(block_size), verdicts_(task.outputs.size()), partial_(task.outputs.size()) {
  if (task.missing) interpreter_ = make_interpreter(*task.missing, settings, block_size);
}

// The program runs only where some operand is missing.
const std::byte* MissingFinder::find(std::span<Column> columns, std::size_t size) {
  for (auto& positions : partial_) positions.clear();
  std::byte* flags = flag_missing_operands(columns, size);
  if (flags == nullptr || !interpreter_) return flags;
  positions_.resize(std::max(positions_.size(), block_size_));
  for (std::size_t first = 0; first < size; first += block_size_) {
    const std::size_t count =
        find_positions(DType::boolean, flags + first, std::min(block_size_, size - first), true,
                       positions_.data());
    for (std::size_t i = 0; i < count; ++i) positions_[i] += static_cast<std::uint32_t>(first);
    if (count > 0) judge(columns, {0, count, positions_.data()}, flags);
  }
  return flags;
}

bool MissingFinder::has_partial() const {
  return std::any_of(partial_.begin(), partial_.end(),
                     [](const auto& positions) { return !positions.empty(); });
}

std::byte* MissingFinder::flag_missing_operands(std::span<Column> columns, std::size_t size,
                                                const Block* block) {
  std::byte* flags = nullptr;
  for (Column& column : columns) {
    if (!column.input().has_missing) continue;
    const std::byte* only = block != nullptr      ? column.only_element(*block)
                            : column.is_uniform() ? column.data()
                                                  : nullptr;
    const std::byte* data = only != nullptr    ? only
                            : block != nullptr ? column.stored(*block)
                                               : column.data();
    if (!any_missing(column.dtype(), data, only != nullptr ? 1 : size)) continue;
    if (flags == nullptr) std::fill_n(flags = flags_.reserve(size), size, std::byte{0});
    if (only != nullptr) {
      std::fill_n(flags, size, std::byte{1});
    } else {
      flag_missing(column.dtype(), data, size, flags);
    }
  }
  return flags;
}

void MissingFinder::judge(std::span<Column> columns, const Block& block, std::byte* flags) {
  interpreter_->run(columns, block);
  for (std::size_t output = 0; output < verdicts_.size(); ++output)
    verdicts_[output] = interpreter_->result(output);
  for (std::size_t i = 0; i < block.count; ++i) {
    const auto is_missing = [i](const double* verdicts) { return verdicts[i] != 0; };
    if (std::all_of(verdicts_.begin(), verdicts_.end(), is_missing)) continue;
    flags[block.positions[i]] = std::byte{0};
    for (std::size_t output = 0; output < verdicts_.size(); ++output) {
      if (is_missing(verdicts_[output])) partial_[output].push_back(block.positions[i]);
    }
  }
}

}  // namespace ndfn::engine
