// Gives operands a form that the result's tiles can read well, in memory or in a temporary file.
#pragma once

#include "engine/task.hpp"
#include "engine/tiles/tiling.hpp"
#include "io/records/raw.hpp"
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

void warn_of_large_chunk(const std::string& label, const Storage& storage,
                         const engine::Settings& settings, const Log& log);

// Rewrites to temporary files the inputs that tiles in this order would read wastefully. `tiles`
// plans them for the inputs as they are by then.
void spool_misfits(std::span<engine::Input> inputs, Order order,
                   const std::function<engine::Tiling()>& tiles, const engine::Settings& settings,
                   const Log& log);

}  // namespace ndfn::job
