#include "engine/run.hpp"

#include <algorithm>
#include <bit>

#include "device/machine.hpp"
#include "engine/ranks/ranks.hpp"
#include "engine/ranks/shared_run.hpp"
#include "engine/scan.hpp"
#include "engine/tiles/budget.hpp"
#include "engine/tiles/tile_runner.hpp"
#include "formula/stretches.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::engine {
namespace {

// A GPU needs long blocks to hide the cost of its launches.
constexpr std::int64_t preferred_device_tile = 1 << 20;
// Each has buffers of that length on the GPU. So many keep it and the bus busy.
constexpr int most_device_threads = 16;
// Less work than this is not worth another thread.
constexpr std::int64_t least_shared_tile = 4096;

// A program's registers should stay in the core's own cache, with room left for the tile.
constexpr std::size_t preferred_register_bytes = 256 << 10;

// Packing a kernel's regions pays in long blocks. Plain arithmetic is bound by the nearest cache,
// unless it is one stretch, which keeps its values to itself, or there is none.
std::size_t preferred_block(const Task& task, math::Isa isa) {
  if (is_plain_arithmetic(task.program, isa)) {
    const std::size_t steps = task.program.steps.size();
    const bool is_one_stretch = steps > 1 && formula::launches_of(task.program).size() == 1;
    return is_one_stretch || steps == 0 ? 2048 : 512;
  }
  return std::max<std::size_t>(std::bit_floor(16384 / task.program.register_count), 2048);
}

std::int64_t bytes_per_element(const Task& task) {
  const bool has_missing = std::any_of(task.inputs.begin(), task.inputs.end(),
                                       [](auto& input) { return input.has_missing; });
  std::size_t bytes = task.condition || has_missing ? sizeof(std::uint32_t) + 2 : 0;
  for (const Output& output : task.outputs) {
    bytes += size_of(output.sink->storage().dtype);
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
  if (task.accumulates()) {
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

// The buffers of one block of doubles that a thread has on the host: the registers, a second for
// each array, and the kernels' own.
std::size_t block_buffers(const Task& task) {
  const std::size_t for_kernels = math::max_arity + 4;
  return task.program.register_count + for_kernels +
         2 * (task.inputs.size() + task.outputs.size()) +
         (task.condition ? task.condition->register_count + for_kernels : 0);
}

// On a device a tile is one block, with its doubles and a pinned buffer for each array.
std::int64_t tile_bytes_per_element(const Task& task, const Settings& settings) {
  const std::int64_t arrays = std::max(std::ssize(task.inputs), std::ssize(task.program.inputs)) +
                              std::max(std::ssize(task.outputs), std::ssize(task.program.results));
  return bytes_per_element(task) + (settings.device.is_cpu() ? 0 : 16 * arrays);
}

std::int64_t bytes_of_all_accumulators(const Task& task) {
  std::int64_t bytes = 0;
  for (const Output& output : task.outputs) bytes += accumulator_bytes(output.reduction.value());
  const Extent results = Extent(task.shape).without(task.reduced_axes());
  return bytes * std::min(element_count(results.shape()), std::int64_t{1} << 40);
}

// Threads share the accumulators of a part, and each may be at another. A tile also needs room to
// be rearranged, or for its results.
void add_accumulators(const Task& task, const Settings& settings, Footprint& footprint) {
  footprint.per_element += sizeof(double);
  if (has_room_for_all_accumulators(task, settings)) {
    footprint.fixed += bytes_of_all_accumulators(task) / settings.threads;
    return;
  }
  for (const Output& output : task.outputs)
    footprint.per_element += accumulator_bytes(output.reduction.value());
}

Footprint footprint_of(const Task& task, const Settings& settings) {
  // Under MPI, a rank may keep up to eight encoded tiles for each thread, until the round ends.
  constexpr std::int64_t tiles_in_outbox = 8;
  Footprint footprint{tile_bytes_per_element(task, settings)};
  for (const Input& input : task.inputs) footprint.add(input.source->storage().overhead);
  for (const Output& output : task.outputs) {
    const Storage& storage = output.sink->storage();
    footprint.add(storage.overhead);
    if (settings.ranks != nullptr && !storage.chunks.empty())
      footprint.per_element += tiles_in_outbox * static_cast<std::int64_t>(size_of(storage.dtype));
  }
  if (task.accumulates()) add_accumulators(task, settings, footprint);
  if (settings.device.is_cpu()) {
    const std::int64_t block =
        std::min(static_cast<std::int64_t>(block_size(task, settings)), element_count(task.shape));
    footprint.fixed += block * static_cast<std::int64_t>(block_buffers(task) * sizeof(double));
  }
  return footprint;
}

std::int64_t preferred_tile(const Task& task, const Settings& settings) {
  // Under MPI, each round ends with threads that wait, for up to a tile.
  const std::int64_t tiles_per_thread = settings.ranks != nullptr ? 64 * settings.ranks->size() : 4;
  // All threads share one GPU, and two are enough for its copies to overlap its kernels.
  const int workers = settings.device.is_cpu() ? settings.threads : 2;
  const std::int64_t share = element_count(task.shape) / (tiles_per_thread * workers);
  // Terms are mostly made of broadcast operands, which take no room if they are read by rows.
  const std::int64_t bytes = task.accumulates() ? 8 * (std::ssize(task.outputs) + 1)
                                                : tile_bytes_per_element(task, settings);
  const auto in_cache =
      std::bit_floor(static_cast<std::uint64_t>(preferred_tile_bytes / bytes) | 1);
  return std::min(
      settings.device.is_cpu() ? static_cast<std::int64_t>(in_cache) : preferred_device_tile,
      std::max(share, least_shared_tile));
}

void reduce_no_terms(const Output& output, const Settings& settings) {
  if (!output.reduction) return;
  const Dims& shape = output.sink->storage().shape();
  const double value = result_of_no_terms(*output.reduction);
  const SourcePtr result = is_complex(output.sink->storage().dtype)
                               ? number_source(std::complex(value))
                               : number_source(value);
  with_context(output.label,
               [&] { copy(*broadcast_source(result, shape), *output.sink, settings); });
}

Counts run_tiles(const Task& task, const Settings& settings) {
  const Tiling tiling = plan_tiles(task, settings);
  if (settings.ranks != nullptr) {
    const Tiling shared = settings.ranks->from_root(tiling);
    Settings own = settings;
    own.threads = std::min(settings.threads, shared.threads());
    return run_shared(task, shared, own);
  }
  TileRunner runner(task, tiling, settings);
  runner.run({});
  return runner.counts();
}

}  // namespace

std::size_t block_size(const Task& task, const Settings& settings) {
  const std::size_t registers =
      task.program.register_count + (task.condition ? task.condition->register_count : 0);
  if (!settings.device.is_cpu())
    return std::min(settings.block.value_or(preferred_device_tile), device::largest_run(registers));
  // A block that was asked for leaves half of a thread's memory to its tile.
  const auto half_share = static_cast<std::size_t>(settings.memory / settings.threads / 2);
  const std::size_t bytes =
      settings.block ? half_share / block_buffers(task) : preferred_register_bytes / registers;
  const std::size_t most = std::max(std::bit_floor(bytes / sizeof(double)), math::block_padding);
  return std::min(settings.block.value_or(preferred_block(task, settings.isa)), most);
}

Tiling plan_tiles(const Task& task, const Settings& settings) {
  std::vector<Storage> operands;
  for (const Input& input : task.inputs) operands.push_back(input.source->storage());
  const auto footprint = [&](const Settings& tried) { return footprint_of(task, tried); };
  const auto tiles = [&](const Settings& tried, std::int64_t most) {
    return Tiling(leading_storage(task), task.order(), operands,
                  {preferred_tile(task, tried), most}, task.reduced_axes());
  };
  TilePlanner planner{operands, footprint, tiles};
  Settings planned = settings;
  if (!settings.device.is_cpu()) {
    planned.threads = std::min(settings.threads, most_device_threads);
    // A whole launch, as far as two threads have room for one beside their other buffers.
    const Footprint each = footprint(settings);
    const std::int64_t room =
        (settings.memory / 2 - each.for_chunks - each.fixed) / each.per_element;
    planner.least_tile = std::min(static_cast<std::int64_t>(block_size(task, settings)), room);
  }
  return tiles_within_memory(planner, planned);
}

bool has_room_for_all_accumulators(const Task& task, const Settings& settings) {
  return bytes_of_all_accumulators(task) <= (settings.memory + settings.spare_memory) / 2;
}

Counts run(const Task& task, const Settings& settings) {
  if (element_count(task.shape) == 0) {
    for (const Output& output : task.outputs) reduce_no_terms(output, settings);
    return {};
  }
  Counts counts = run_tiles(task, settings);
  if (task.accumulates()) counts.missing -= counts.masked;  // Its sinks cannot tell them apart.
  return counts;
}

}  // namespace ndfn::engine
