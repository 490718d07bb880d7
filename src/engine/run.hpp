// Runs a task.
#pragma once

#include "engine/task.hpp"
#include "engine/tiles/tiling.hpp"

namespace ndfn::engine {

std::size_t block_size(const Task& task, const Settings& settings);
Tiling plan_tiles(const Task& task, const Settings& settings);

// For a task that accumulates: whether the accumulators of all its results may be in use at once.
bool has_room_for_all_accumulators(const Task& task, const Settings& settings);

// A task that accumulates has the mark of a missing element as its fill, and no ranks if it takes
// its terms in order. The caller finishes the sinks. An empty task writes only reductions, each of
// no terms, and involves no other rank.
Counts run(const Task& task, const Settings& settings);

}  // namespace ndfn::engine
