// Takes a task's tiles, all at once or a range at a time, through this process's threads.
#pragma once

#include "engine/reduce/reducing_sink.hpp"
#include "engine/tiles/tile_worker.hpp"

namespace ndfn::engine {

class TileRunner {
 public:
  TileRunner(Task task, const Tiling& tiling, const Settings& settings);

  void run(TileRange tiles);
  [[nodiscard]] Counts counts() const;

  // Of a task that accumulates.
  ReducingSink& reducer(std::size_t output) { return *reducers_[output]; }

 private:
  Task task_;  // with the reducers as its sinks, if it accumulates
  const Tiling& tiling_;
  const Settings& settings_;
  std::size_t block_;
  std::vector<std::unique_ptr<ReducingSink>> reducers_;
  Pipes pipes_;
  std::vector<std::unique_ptr<TileWorker>> workers_;  // each made by the thread that uses it
};

}  // namespace ndfn::engine
