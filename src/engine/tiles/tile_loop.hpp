// Shares tiles among OpenMP threads. Each takes whole ones, so that one thread's reading and
// writing overlap the others' computing.
#pragma once

#include "engine/task.hpp"
#include "engine/tiles/tiling.hpp"
#include "engine/tiles/turns.hpp"

namespace ndfn::engine {

// What the threads share.
struct Pipes {
  Turns reading;
  std::vector<Turns> writing;  // for each output
};

struct TileRange {
  std::int64_t first = 0;
  std::int64_t end = INT64_MAX;
};

// `thread` is under settings.threads. Tiles are handed out in rising order.
using TileAction = std::function<void(std::size_t thread, std::int64_t tile, const Box& box)>;

// If actions throw, so does this, with the error of the earliest tile.
void for_each_tile(const Tiling& tiling, const Settings& settings, Pipes& pipes,
                   const TileAction& action, TileRange range = {});

}  // namespace ndfn::engine
