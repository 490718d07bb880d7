#include "engine/tiles/budget.hpp"

#include <algorithm>

namespace ndfn::engine {
namespace {

// So much of the threads' buffers beside their tiles counts as part of the program itself, so that
// a very small bound still leaves room for tiles.
constexpr std::int64_t uncounted_bytes = 4 << 20;
// Fewer threads do better than tiles that the other buffers have squeezed below this many elements.
constexpr std::int64_t least_useful_tile = 16384;
// Positions within a tile are 32-bit.
constexpr std::int64_t largest_tile = std::int64_t{1} << 30;

struct TilePlan {
  Tiling tiling;
  bool is_within_memory;
};

TilePlan plan_for(const TilePlanner& planner, Settings settings, int threads, std::int64_t spare) {
  settings.threads = threads;
  const Footprint footprint = planner.footprint(settings);
  const std::int64_t share = (settings.memory + spare) / threads;
  const std::int64_t beside_tile =
      std::max<std::int64_t>(footprint.for_chunks + footprint.fixed - uncounted_bytes / threads, 0);
  const std::int64_t room = (share - beside_tile) / footprint.per_element;
  const std::int64_t least =
      std::max(std::min(share / footprint.per_element, least_useful_tile), planner.least_tile);
  Tiling tiling =
      planner.tiles(settings, std::clamp<std::int64_t>(std::max(room, least), 1, largest_tile));
  tiling.set_threads(threads);
  return {tiling, element_count(tiling.tile_shape()) <= room};
}

}  // namespace

void Footprint::add(const Overhead& overhead) {
  per_element += overhead.per_element;
  for_chunks = std::max(for_chunks, overhead.for_chunks);
  fixed += overhead.fixed;
}

Tiling tiles_within_memory(const TilePlanner& planner, const Settings& settings) {
  const std::int64_t spare = settings.spare_memory;
  TilePlan best = plan_for(planner, settings, 1, spare);
  const Tiling alone = best.tiling;
  const auto is_good = [&](const TilePlan& plan) {
    const auto is_served = [&](const Storage& operand) {
      return plan.tiling.suits(operand) || !alone.suits(operand);
    };
    return plan.is_within_memory &&
           std::all_of(planner.operands.begin(), planner.operands.end(), is_served);
  };
  for (const std::int64_t used : {std::int64_t{0}, spare / 3}) {
    const TilePlan plan = plan_for(planner, settings, settings.threads, used);
    if (is_good(plan)) return plan.tiling;
  }
  for (int too_many = settings.threads + 1; too_many - best.tiling.threads() > 1;) {
    const int threads = (best.tiling.threads() + too_many) / 2;
    if (const TilePlan plan = plan_for(planner, settings, threads, spare); is_good(plan)) {
      best = plan;
    } else {
      too_many = threads;
    }
  }
  return best.tiling;
}

}  // namespace ndfn::engine
