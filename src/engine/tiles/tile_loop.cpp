#include "engine/tiles/tile_loop.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace ndfn::engine {
namespace {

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

int thread_count(const Tiling& tiling, const Settings& settings, std::int64_t tiles) {
  return static_cast<int>(std::min<std::int64_t>({settings.threads, tiling.threads(), tiles}));
}

}  // namespace

void for_each_tile(const Tiling& tiling, const Settings& settings, Pipes& pipes,
                   const TileAction& action, TileRange range) {
  const std::int64_t end = std::min(range.end, tiling.tile_count());
  if (range.first >= end) return;
  pipes.reading.start_at(range.first);
  for (Turns& turns : pipes.writing) turns.start_at(range.first);
  const std::int64_t elements = element_count(tiling.shape());
  FirstFailure failure;
  std::atomic<std::int64_t> next_tile = range.first;
  std::atomic<std::int64_t> done = 0;
  settings.progress(0, elements);
#pragma omp parallel num_threads(thread_count(tiling, settings, end - range.first))
  {
    const auto thread = static_cast<std::size_t>(omp_get_thread_num());
    std::int64_t tile = 0;
    try {
      while ((tile = next_tile++) < end) {
        const Box box = tiling.box(tile);
        action(thread, tile, box);
        settings.progress(done += element_count(box.count), elements);
      }
    } catch (const Turns::Abandoned&) {
      // The thread that failed has recorded why.
    } catch (...) {
      failure.record(tile);
      next_tile = end;
      pipes.reading.abandon();
      for (Turns& turns : pipes.writing) turns.abandon();
    }
  }
  failure.rethrow();
}

}  // namespace ndfn::engine
