// Gives operands a form that the result's tiles can read well, in memory or in a temporary file.
#pragma once

#include "engine/tiles/tiling.hpp"
#include "job/log.hpp"
#include "job/plan/stages.hpp"

namespace ndfn::job {

// A pipe is copied to a temporary at once. Any other source is returned as it is.
SourcePtr seekable(const SourcePtr& source);

void warn_of_large_chunk(const std::string& label, const Storage& storage,
                         const engine::Settings& settings, const Log& log);

// The rest only plan their copies. An input that needs one gets the temporary as its source.

void spool_if_piped(engine::Input& input, Stages& stages);

// Broadcasts the input to the result's shape. A pipe stays one only if it is read once, in its own
// order; an operand that is small and read many times is kept in memory.
void fit(engine::Input& input, const Dims& shape, Order order, std::int64_t memory_share,
         Stages& stages);

// Rewrites to temporary files the inputs that tiles in this order would read wastefully. `tiles`
// plans them for the inputs as they are by then.
void spool_misfits(std::span<engine::Input> inputs, Order order,
                   const std::function<engine::Tiling()>& tiles, const engine::Settings& settings,
                   Stages& stages, const Log& log);

}  // namespace ndfn::job
