// Gives operands a form that the result's tiles can read well, in memory or in a temporary file.
#pragma once

#include "engine/task.hpp"
#include "io/raw.hpp"
#include "job/log.hpp"

namespace ndfn::job {

// An array that is written once and then read: in memory, or in a temporary file.
struct Scratch {
  std::unique_ptr<Sink> sink;
  SourcePtr source;

  static Scratch in_memory(const io::RawArray& array);
  // In memory only if it is small.
  static Scratch anywhere(const io::RawArray& array);
};

// A pipe is copied to scratch space. Any other source is returned as it is.
SourcePtr seekable(const SourcePtr& source);

// The source broadcast to the result's shape. A pipe stays one only if it is read once, in its own
// order; an operand that is small and read many times is kept in memory.
SourcePtr fitted(SourcePtr source, const Dims& shape, Order order, std::int64_t memory_share);

// Rewrites to temporary files the operands that the task's tiles would read wastefully.
void spool_misfits(engine::Task& task, const engine::Settings& settings, const Log& log);

}  // namespace ndfn::job
