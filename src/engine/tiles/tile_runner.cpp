#include "engine/tiles/tile_runner.hpp"

#include <algorithm>

#include "engine/run.hpp"

namespace ndfn::engine {

TileRunner::TileRunner(Task task, const Tiling& tiling, const Settings& settings)
    : task_(std::move(task)),
      tiling_(tiling),
      settings_(settings),
      block_(std::min(block_size(task_, settings),
                      static_cast<std::size_t>(element_count(tiling.tile_shape())))),
      pipes_{{}, std::vector<Turns>(task_.outputs.size())},
      workers_(static_cast<std::size_t>(settings.threads)) {
  if (!task_.accumulates()) return;
  for (Output& output : task_.outputs) {
    reducers_.push_back(
        reducing_sink(output.reduction.value(), task_.shape, task_.order(), *output.sink));
    output.sink = reducers_.back().get();
  }
}

void TileRunner::run(TileRange tiles) {
  const auto process = [this](std::size_t thread, std::int64_t tile, const Box& box) {
    auto& worker = workers_[thread];
    if (!worker) worker = std::make_unique<TileWorker>(task_, settings_, block_, pipes_);
    worker->process(tile, box);
  };
  for_each_tile(tiling_, settings_, pipes_, process, tiles);
}

Counts TileRunner::counts() const {
  Counts counts;
  for (const auto& worker : workers_) {
    if (worker) counts += worker->counts();
  }
  for (const auto& reducer : reducers_) counts += reducer->counts();
  return counts;
}

}  // namespace ndfn::engine
