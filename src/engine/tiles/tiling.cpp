#include "engine/tiles/tiling.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace ndfn::engine {
namespace {

// In bytes. Runs are lengthened up to the first, and under the second the calls outweigh the data.
constexpr std::int64_t ample_run = 32 << 10;
constexpr std::int64_t scrap_run = 256;
// In elements. A tile of terms has rows of a whole block before it grows along the reduced axes.
constexpr std::int64_t reduced_row = 2048;
// A write costs about this many reads of the same size.
constexpr std::int64_t write_cost = 4;

std::int64_t ceil_div(std::int64_t a, std::int64_t b) {
  return (a + b - 1) / b;
}

// In memory, a few cache lines are as good as a long run in a file.
std::int64_t run_bytes(std::int64_t length, const Storage& array) {
  return length * static_cast<std::int64_t>(size_of(array.dtype)) * (array.in_memory ? 128 : 1);
}

}  // namespace

Dims pieces_of(const Storage& array) {
  Dims piece = array.chunks;
  if (!array.has_plain_chunks) return piece;
  for (std::size_t axis = 0; axis < piece.size(); ++axis)
    piece[axis] = std::clamp<std::int64_t>(array.shape()[axis], 1, piece[axis]);
  while (run_bytes(element_count(piece), array) >= 2 * ample_run) {
    const auto slowness = [&](std::size_t axis) {
      return piece[axis] > 1 ? std::abs(array.layout.strides[axis]) : -1;
    };
    std::size_t slowest = 0;
    for (std::size_t axis = 1; axis < piece.size(); ++axis)
      slowest = slowness(axis) > slowness(slowest) ? axis : slowest;
    piece[slowest] = ceil_div(piece[slowest], 2);
  }
  return piece;
}

Tiling::Tiling(const Storage& result, Order order, std::span<const Storage> operands,
               TileLimits limits, Axes reduced)
    : shape_(result.shape()), tile_(Dims::filled(shape_.size(), 1)), unit_(tile_) {
  for (std::size_t i = 0; i < shape_.size(); ++i) {
    axes_.push_back(static_cast<std::int64_t>(order == Order::f ? i : shape_.size() - 1 - i));
  }
  if (element_count(shape_) == 0) return;
  if (!result.chunks.empty()) unit_ = tile_ = result.chunks;
  const bool linear =
      result.sequential ||
      std::any_of(operands.begin(), operands.end(), [](auto& array) { return array.sequential; });
  if (!linear) {
    for (const Storage& operand : operands) cover_chunks(operand, limits.most);
    unit_ = tile_;
    lengthen_runs(result, operands, limits.most);
  }
  // Tiles that grow along the result's own order are consecutive runs of it.
  const auto grow_to = [&](std::int64_t most) {
    const Run run = run_in(result);
    return run.can_grow && grow(run.axis, most);
  };
  if (linear) reduced = {};
  if (!reduced.empty()) {
    while (grow_to(std::min({reduced_row, limits.preferred, limits.most}))) {
    }
    deepen(reduced, limits);
  }
  while (grow_to(std::min(limits.preferred, limits.most))) {
  }
  const auto suited = [this](const Storage& array) { return suits(array); };
  while (linear && !std::all_of(operands.begin(), operands.end(), suited) && grow_to(limits.most)) {
  }
  tile_count_ = 1;
  for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
    tile_count_ *= ceil_div(shape_[axis], tile_[axis]);
  }
  std::stable_partition(axes_.begin(), axes_.end(),
                        [&](auto axis) { return reduced.has(axis, shape_.size()); });
}

// With many terms for each accumulator, those stay in cache. Sums take four rows at a time.
void Tiling::deepen(Axes reduced, TileLimits limits) {
  for (const std::int64_t axis : axes_) {
    if (!reduced.has(axis, shape_.size())) continue;
    while (grow(axis, std::min(2 * limits.preferred, limits.most))) {
    }
    const std::int64_t rounded = std::min(ceil_div(tile_[axis], 4) * 4, shape_[axis]);
    if (tile_[axis] > 4 && rounded % unit_[axis] == 0 &&
        size() / tile_[axis] * rounded <= limits.most)
      tile_[axis] = rounded;
  }
}

// A common multiple of the chunks if that fits, else at least one of each, else left as it is.
void Tiling::cover_chunks(const Storage& array, std::int64_t most) {
  Dims multiple = tile_;
  Dims larger = tile_;
  const Dims pieces = pieces_of(array);
  for (std::size_t axis = 0; axis < pieces.size(); ++axis) {
    const std::int64_t chunk = std::min(pieces[axis], shape_[axis]);
    const std::int64_t factor = chunk / std::gcd(chunk, tile_[axis]);
    multiple[axis] = factor > shape_[axis] / tile_[axis] ? shape_[axis] : factor * tile_[axis];
    larger[axis] =
        std::min(ceil_div(std::max(tile_[axis], chunk), unit_[axis]) * unit_[axis], shape_[axis]);
  }
  if (element_count(multiple) <= most && !array.has_plain_chunks) {
    tile_ = multiple;
  } else if (element_count(larger) <= most) {
    tile_ = larger;
  }
}

// Up to double, and returns whether there was room.
bool Tiling::grow(std::size_t axis, std::int64_t most) {
  const std::int64_t room = std::min(2 * tile_[axis], most / (size() / tile_[axis]));
  const std::int64_t length = room >= shape_[axis] ? shape_[axis] : room - room % unit_[axis];
  if (length <= tile_[axis]) return false;
  tile_[axis] = length;
  return true;
}

// Where orders cross, each array wants another axis. The one worst off gets its way each time.
void Tiling::lengthen_runs(const Storage& result, std::span<const Storage> operands,
                           std::int64_t most) {
  for (;;) {
    Run worst{ample_run, 0, false};
    const auto consider = [&](const Storage& array, std::int64_t cost) {
      const Run run = run_in(array);
      const std::int64_t bytes = run_bytes(run.length, array) / cost;
      if (run.can_grow && bytes < worst.length) worst = {bytes, run.axis, true};
    };
    if (result.chunks.empty()) consider(result, write_cost);
    for (const Storage& operand : operands) {
      if (operand.chunks.empty()) consider(operand, 1);
    }
    if (!worst.can_grow || !grow(worst.axis, most)) return;
  }
}

Tiling::Run Tiling::run_in(const Storage& array) const {
  const Dims& strides = array.layout.strides;
  std::vector<std::size_t> axes;
  std::int64_t length = 1;
  for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
    if (strides[axis] == 0) {
      length *= tile_[axis];  // one read serves a whole broadcast axis
    } else if (shape_[axis] > 1) {
      axes.push_back(axis);
    }
  }
  std::sort(axes.begin(), axes.end(),
            [&](auto a, auto b) { return std::abs(strides[a]) < std::abs(strides[b]); });
  for (const std::size_t axis : axes) {
    length *= tile_[axis];
    if (tile_[axis] < shape_[axis]) return {length, axis, true};
  }
  return {length, 0, false};
}

bool Tiling::suits(const Storage& array) const {
  if (array.in_memory || element_count(shape_) == 0) return true;
  const Dims pieces = pieces_of(array);
  for (std::size_t axis = 0; axis < pieces.size(); ++axis) {
    if (tile_[axis] < std::min(pieces[axis], shape_[axis])) return false;
  }
  if (!array.chunks.empty()) return true;
  const Run run = run_in(array);
  return !run.can_grow || run_bytes(run.length, array) >= scrap_run || run.length * 4 > size();
}

Box Tiling::box(std::int64_t index) const {
  Box box = Box::whole(tile_);
  for (const std::int64_t axis : axes_) {
    const std::int64_t tiles_along = ceil_div(shape_[axis], tile_[axis]);
    box.start[axis] = index % tiles_along * tile_[axis];
    box.count[axis] = std::min(tile_[axis], shape_[axis] - box.start[axis]);
    index /= tiles_along;
  }
  return box;
}

}  // namespace ndfn::engine
