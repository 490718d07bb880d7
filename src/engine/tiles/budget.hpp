// Shares the memory among threads, and leaves threads out where it is too little for all.
#pragma once

#include "engine/task.hpp"
#include "engine/tiles/tiling.hpp"

namespace ndfn::engine {

// The memory that one thread takes.
struct Footprint {
  std::int64_t per_element = 0;  // of its tile
  std::int64_t for_chunks = 0;   // to decode or encode one
  std::int64_t fixed = 0;        // whatever the size of the tile

  // The buffers of one more source or sink. They all code their chunks in the same memory.
  void add(const Overhead& overhead);
};

struct TilePlanner {
  std::span<const Storage> operands;
  std::function<Footprint(const Settings&)> footprint;
  // `most` is how many elements of a tile a thread has room for.
  std::function<Tiling(const Settings&, std::int64_t most)> tiles;
  std::int64_t least_tile = 1;  // threads are left out before tiles may have fewer elements
};

// The tiles for as many threads as the memory allows. They suit every operand that one thread's
// tiles would suit. Spare memory is used before any thread is left out.
Tiling tiles_within_memory(const TilePlanner& planner, const Settings& settings);

}  // namespace ndfn::engine
