// Runs a task on the CPU. Each OpenMP thread takes whole tiles, so that one thread's reading and
// writing overlap the others' computing.
#pragma once

#include "engine/task.hpp"
#include "engine/tiling.hpp"

namespace ndfn::engine {

// OpenMP's count for the CPUs that this process may use.
int default_threads();

std::size_t block_size(const Task& task, const Settings& settings);
Tiling plan_tiles(const Task& task, const Settings& settings);

// The caller finishes the sinks. An empty task writes nothing, not even sums.
Counts run(const Task& task, const Settings& settings);

// Copies elements unchanged, in tiles of whole chunks even where one exceeds the memory allowed.
void copy(const Source& from, Sink& to, const Settings& settings);

}  // namespace ndfn::engine
