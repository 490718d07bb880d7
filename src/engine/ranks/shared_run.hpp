// Shares a task's tiles among a team, in rounds. In each, a member computes consecutive tiles, as
// many as its speed so far suggests, and the leader then writes what the others could not.
#pragma once

#include "engine/task.hpp"
#include "engine/tiles/tiling.hpp"

namespace ndfn::engine {

// All members call it, with the leader's tiling, and get the counts of all. No input is sequential.
Counts run_shared(const Task& task, const Tiling& tiling, const Settings& settings);

}  // namespace ndfn::engine
