// Shares a task's tiles among the ranks, in rounds. In each, a rank computes consecutive tiles, as
// many as its speed so far suggests, and the root rank then writes what the others could not.
#pragma once

#include "engine/task.hpp"
#include "engine/tiles/tiling.hpp"

namespace ndfn::engine {

// All ranks call it, with the root rank's tiling, and get the counts of all. No input is
// sequential.
Counts run_shared(const Task& task, const Tiling& tiling, const Settings& settings);

}  // namespace ndfn::engine
