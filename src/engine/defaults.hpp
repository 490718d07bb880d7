// The threads and the memory that a run takes unless it is told otherwise.
#pragma once

#include "engine/cgroup.hpp"
#include "engine/task.hpp"

namespace ndfn::engine {

// This process's limits, with the machine's memory among them. They are read once.
const CgroupLimits& process_limits();

// Without `threads`, it takes OpenMP's count, within the CPU quota unless that count was set. The
// memory follows the threads.
Settings default_settings(std::optional<int> threads,
                          const CgroupLimits& limits = process_limits());

}  // namespace ndfn::engine
