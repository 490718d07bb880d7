// Reads arrays tile by tile, as they are stored, for work that is no formula.
#pragma once

#include "engine/task.hpp"
#include "engine/tiles/tiling.hpp"

namespace ndfn::engine {

struct Scan {
  std::vector<Input> inputs;  // of one shape; a sequential one is contiguous in `order`
  Order order = Order::c;
  bool in_sequence = false;      // whether the tiles must be consecutive runs of that order
  std::int64_t visit_bytes = 0;  // what a visit takes for each element
};

struct ScannedTile {
  const Box& box;
  std::span<const std::byte* const> data;  // of each input, contiguous in the scan's order
  std::size_t thread;                      // under settings.threads
  // Runs an action after those of all earlier tiles. It is called for every tile or for none.
  const Sink::InTurn& in_turn;
};

using Visit = std::function<void(const ScannedTile&)>;

// They depend on the number of threads only where a chunk or a crossed order needs the memory.
Tiling plan_tiles(const Scan& scan, const Settings& settings);

// Several threads visit at once.
void run(const Scan& scan, const Settings& settings, const Visit& visit);

// Copies elements unchanged, in tiles of whole chunks even where one exceeds the memory allowed.
void copy(const Source& from, Sink& to, Settings settings);

}  // namespace ndfn::engine
