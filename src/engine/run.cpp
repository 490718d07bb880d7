#include "engine/run.hpp"

#include <omp.h>

#include <algorithm>
#include <deque>

#include "engine/summing_sink.hpp"
#include "engine/tile_worker.hpp"

namespace ndfn::engine {
namespace {

// Less work than this is not worth another thread.
constexpr std::int64_t least_shared_tile = 4096;
// Positions within a tile are 32-bit.
constexpr std::int64_t largest_tile = std::int64_t{1} << 30;

// A program's registers should stay in the core's own cache, with room left for the tile.
constexpr std::size_t preferred_register_bytes = 256 << 10;

// Packing a kernel's regions pays in long blocks. Plain arithmetic is bound by the nearest cache.
std::size_t preferred_block(const Task& task, math::Target target) {
  const auto is_plain = [target](const formula::Step& step) {
    const auto compiled = step.function->kernel[static_cast<std::size_t>(target)];
    return compiled != nullptr && compiled().total != nullptr;
  };
  return std::all_of(task.program.steps.begin(), task.program.steps.end(), is_plain) ? 512 : 2048;
}

std::int64_t bytes_per_element(const Task& task) {
  const bool has_gaps = std::any_of(task.inputs.begin(), task.inputs.end(),
                                    [](auto& input) { return input.has_gaps; });
  std::size_t bytes = task.condition || has_gaps ? sizeof(std::uint32_t) + 2 : 0;
  for (const Output& output : task.outputs) {
    bytes += task.is_summed() ? sizeof(double) : size_of(output.sink->storage().dtype);
    if (!output.sink->storage().chunks.empty())
      bytes += size_of(output.sink->storage().dtype);  // encoded
  }
  for (const Input& input : task.inputs) {
    const Storage& storage = input.source->storage();
    const Dims& strides = storage.layout.strides;
    if (std::all_of(strides.begin(), strides.end(), [](auto s) { return s == 0; })) continue;
    bytes += size_of(storage.dtype) * (storage.layout.is_contiguous(task.order()) ? 1 : 2);
  }
  return static_cast<std::int64_t>(bytes);
}

// The output that tiles must suit.
Storage leading_storage(const Task& task) {
  if (task.is_summed()) {
    return {
        .layout = Layout::contiguous(task.shape, task.order()), .chunks = {}, .in_memory = true};
  }
  Storage leading = task.outputs[0].sink->storage();
  for (const Output& output : task.outputs) {
    const Storage& storage = output.sink->storage();
    leading.sequential = leading.sequential || storage.sequential;
    if (!storage.chunks.empty()) leading.chunks = storage.chunks;
  }
  return leading;
}

Counts run_tiles(const Task& task, const Tiling& tiling, const Settings& settings) {
  const std::size_t block = std::min(block_size(task, settings),
                                     static_cast<std::size_t>(element_count(tiling.tile_shape())));
  Pipes pipes{{}, std::vector<Turns>(task.outputs.size())};
  std::vector<std::unique_ptr<TileWorker>> workers(static_cast<std::size_t>(settings.threads));
  for_each_tile(tiling, settings, pipes,
                [&](std::size_t thread, std::int64_t tile, const Box& box) {
                  auto& worker = workers[thread];
                  if (!worker)
                    worker = std::make_unique<TileWorker>(task, settings.target, block, pipes);
                  worker->process(tile, box);
                });
  Counts counts;
  for (const auto& worker : workers) {
    if (worker) counts += worker->counts();
  }
  return counts;
}

Counts run_summed(const Task& task, const Tiling& tiling, const Settings& settings) {
  Task terms = task;
  std::deque<SummingSink> sinks;
  for (Output& output : terms.outputs) {
    output.sink = &sinks.emplace_back(*output.sink, task.shape);
    output.gap = {std::array<std::byte, 8>{}};  // adds nothing
  }
  Counts counts = run_tiles(terms, tiling, settings);
  for (const SummingSink& sink : sinks) counts += sink.counts();
  return counts;
}

}  // namespace

int default_threads() {
  return omp_get_max_threads();
}

std::size_t block_size(const Task& task, const Settings& settings) {
  const std::size_t registers =
      task.program.register_count + (task.condition ? task.condition->register_count : 0);
  const std::size_t bytes = settings.block
                                ? static_cast<std::size_t>(settings.memory / settings.threads)
                                : preferred_register_bytes;
  const std::size_t most =
      std::max(std::bit_floor(bytes / sizeof(double) / registers), math::block_padding);
  return std::min(settings.block.value_or(preferred_block(task, settings.target)), most);
}

Tiling plan_tiles(const Task& task, const Settings& settings) {
  std::vector<Storage> operands;
  for (const Input& input : task.inputs) operands.push_back(input.source->storage());
  const std::int64_t bytes = bytes_per_element(task);
  const std::int64_t sum_bytes =
      task.is_summed() ? SummingSink::bytes_per_element * std::ssize(task.outputs) : 0;
  const std::int64_t share = element_count(task.shape) / (std::int64_t{4} * settings.threads);
  const auto in_cache =
      std::bit_floor(static_cast<std::uint64_t>(preferred_tile_bytes / bytes) | 1);
  const TileLimits limits{
      std::min(static_cast<std::int64_t>(in_cache), std::max(share, least_shared_tile)),
      std::clamp<std::int64_t>(settings.memory / settings.threads / (bytes + sum_bytes), 1,
                               largest_tile)};
  Tiling tiling(leading_storage(task), task.order(), operands, limits);
  if (task.is_summed()) tiling.group_for_sums(task.stored_shape());
  return tiling;
}

Counts run(const Task& task, const Settings& settings) {
  return (task.is_summed() ? run_summed : run_tiles)(task, plan_tiles(task, settings), settings);
}

}  // namespace ndfn::engine
