// Runs a task.
#pragma once

#include "engine/task.hpp"
#include "engine/tiles/tiling.hpp"

namespace ndfn::engine {

std::size_t block_size(const Task& task, const Settings& settings);
Tiling plan_tiles(const Task& task, const Settings& settings);

// The caller finishes the sinks. An empty task writes only reductions, each of no terms, and
// involves no other rank.
Counts run(const Task& task, const Settings& settings);

}  // namespace ndfn::engine
