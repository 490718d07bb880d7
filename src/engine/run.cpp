#include "engine/run.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>

#include "engine/tile_worker.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {
namespace {

// A tile's buffers should stay in the core's own cache between the read and the write.
constexpr std::int64_t preferred_tile_bytes = 512 << 10;
// Less work than this is not worth another thread.
constexpr std::int64_t least_shared_tile = 4096;
// Positions within a tile are 32-bit.
constexpr std::int64_t largest_tile = std::int64_t{1} << 30;

std::int64_t bytes_per_element(const Task& task) {
  std::size_t bytes = size_of(task.sink->storage().dtype);
  if (task.mask) bytes += sizeof(std::uint32_t);
  for (const Input* operand : task.operands()) {
    const Storage& storage = operand->source->storage();
    const Dims& strides = storage.layout.strides;
    if (std::all_of(strides.begin(), strides.end(), [](auto s) { return s == 0; })) continue;
    const bool lined_up = storage.layout.is_contiguous(task.sink->order());
    bytes += size_of(storage.dtype) * (lined_up ? 1 : 2);
  }
  return static_cast<std::int64_t>(bytes);
}

// Keeps the failure of the earliest tile, so that the message does not depend on timing.
class FirstFailure {
 public:
  void record(std::int64_t tile) {
    const std::lock_guard lock(mutex_);
    if (error_ && tile_ < tile) return;
    error_ = std::current_exception();
    tile_ = tile;
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::mutex mutex_;
  std::exception_ptr error_;
  std::int64_t tile_ = 0;
};

}  // namespace

int default_threads() {
  return omp_get_max_threads();
}

Tiling plan_tiles(const Task& task, const Settings& settings) {
  std::vector<Storage> operands;
  for (const Input* operand : task.operands()) operands.push_back(operand->source->storage());
  const Storage& result = task.sink->storage();
  const std::int64_t bytes = bytes_per_element(task);
  const std::int64_t share = element_count(result.shape()) / (std::int64_t{4} * settings.threads);
  const auto in_cache =
      std::bit_floor(static_cast<std::uint64_t>(preferred_tile_bytes / bytes) | 1);
  const TileLimits limits{
      std::min(static_cast<std::int64_t>(in_cache), std::max(share, least_shared_tile)),
      std::clamp<std::int64_t>(settings.memory / settings.threads / bytes, 1, largest_tile)};
  return {result, task.sink->order(), operands, limits};
}

Counts run(const Task& task, const Settings& settings) {
  const Tiling tiling = plan_tiles(task, settings);
  if (tiling.tile_count() == 0) return {};
  Settings fitted = settings;
  fitted.threads = static_cast<int>(std::min<std::int64_t>(settings.threads, tiling.tile_count()));
  fitted.block =
      std::min(settings.block, static_cast<std::size_t>(element_count(tiling.tile_shape())));

  Pipes pipes;
  FirstFailure failure;
  std::atomic<std::int64_t> next_tile = 0;
  Counts counts;
#pragma omp parallel num_threads(fitted.threads)
  {
    std::int64_t tile = 0;
    try {
      TileWorker worker(task, fitted, pipes);
      while ((tile = next_tile++) < tiling.tile_count()) worker.process(tile, tiling.box(tile));
#pragma omp critical(ndfn_counts)
      counts += worker.counts();
    } catch (const Turns::Abandoned&) {
      // The thread that failed has recorded why.
    } catch (...) {
      failure.record(tile);
      next_tile = tiling.tile_count();
      pipes.reading.abandon();
      pipes.writing.abandon();
    }
  }
  failure.rethrow();
  return counts;
}

void copy(const Source& from, Sink& to, const Settings& settings) {
  const auto size = static_cast<std::int64_t>(size_of(from.dtype()));
  Dims chunk = from.storage().chunks;
  for (std::size_t axis = 0; axis < chunk.size(); ++axis) {
    chunk[axis] = std::min(chunk[axis], from.shape()[axis]);
  }
  const std::int64_t most = std::max(settings.memory / (2 * size), element_count(chunk));
  const Tiling tiling(to.storage(), to.order(), {&from.storage(), 1},
                      {preferred_tile_bytes / size, std::max<std::int64_t>(most, 1)});
  Buffer read_buffer;
  Buffer lined_up;
  for (std::int64_t tile = 0; tile < tiling.tile_count(); ++tile) {
    const Box box = tiling.box(tile);
    const TileView view = from.read(box, read_buffer);
    if (Layout{box.count, view.strides}.is_contiguous(to.order())) {
      to.write(box, view.data);
    } else {
      std::byte* data = lined_up.reserve(static_cast<std::size_t>(element_count(box.count) * size));
      pack_elements(view, box.count, size_of(from.dtype()), to.order(), data);
      to.write(box, data);
    }
  }
}

}  // namespace ndfn::engine
