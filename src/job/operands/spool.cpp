#include "job/operands/spool.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/options.hpp"
#include "job/plan/temporary.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

// The program itself takes this much, so going over --memory by less deserves no warning.
constexpr std::int64_t unremarkable_excess = 16 << 20;

std::int64_t size_in_bytes(const Dims& shape, DType dtype) {
  return io::RawArray{dtype, shape}.bytes();
}

io::RawArray array_like(const Source& source, Order order) {
  return {source.dtype(), source.shape(), order};
}

// Puts the temporary in the place of the input's source, with a stage in which `fill` fills it.
void add_copy(engine::Input& input, const TemporaryPtr& copy, Stages& stages,
              const std::function<void(Temporary&, const Source&)>& fill) {
  stages.add(fmt::format("copy {} to {}", input.label, copy->description()), [input, copy, fill] {
    with_context(input.label, [&] { fill(*copy, *input.source); });
    return engine::Counts{};
  });
  input.source = copy;
}

void spool(engine::Input& input, Order order, const engine::Settings& settings, Stages& stages) {
  add_copy(input, Temporary::anywhere(array_like(*input.source, order)), stages,
           [settings](Temporary& to, const Source& from) { to.copy(from, settings); });
}

// Only the distinct elements are copied.
void spool_broadcast(engine::Input& input, Order order, const engine::Settings& settings,
                     Stages& stages) {
  const Dims shape = input.source->shape();
  Indices distinct;
  for (const std::int64_t stride : input.source->storage().layout.strides) {
    distinct.emplace_back(stride == 0 ? Slice{0, 1} : Slice{});
  }
  input.source = sliced_source(input.source, distinct);
  spool(input, order, settings, stages);
  input.source = broadcast_source(input.source, shape);
}

void log_threads(const engine::Tiling& tiling, const engine::Settings& settings, const Log& log) {
  if (tiling.threads() >= std::min<std::int64_t>(settings.threads, tiling.tile_count())) return;
  log.detail(fmt::format("{} has room for {} of the {} threads", Option::memory, tiling.threads(),
                         settings.threads));
}

}  // namespace

SourcePtr seekable(const SourcePtr& source) {
  if (!source->storage().sequential) return source;
  const TemporaryPtr copy = Temporary::anywhere(array_like(*source, stored_order(*source)));
  copy->copy(*source, {});
  return copy;
}

void warn_of_large_chunk(const std::string& label, const Storage& storage,
                         const engine::Settings& settings, const Log& log) {
  if (storage.chunks.empty() || storage.has_plain_chunks) return;
  const std::int64_t bytes = size_in_bytes(storage.chunks, storage.dtype);
  const std::int64_t allowed = settings.memory + settings.spare_memory;
  const Overhead& overhead = storage.overhead;
  const std::int64_t needed = bytes + element_count(storage.chunks) * overhead.per_element +
                              overhead.for_chunks + overhead.fixed;
  if (needed > allowed) log.exceeding_memory();
  if (bytes <= allowed && needed - unremarkable_excess <= allowed) return;
  log.warn(
      fmt::format("{}: one chunk is {} bytes and takes up to {} with its buffers, so more memory "
                  "is used than {} allows",
                  label, bytes, needed, Option::memory));
}

void spool_if_piped(engine::Input& input, Stages& stages) {
  if (input.source->storage().sequential) spool(input, stored_order(*input.source), {}, stages);
}

void fit(engine::Input& input, const Dims& shape, Order order, std::int64_t memory_share,
         Stages& stages) {
  const bool repeated = element_count(input.source->shape()) != element_count(shape);
  if (repeated || !input.source->storage().layout.is_contiguous(order))
    spool_if_piped(input, stages);
  const io::RawArray array = array_like(*input.source, stored_order(*input.source));
  if (repeated && !input.source->storage().in_memory &&
      array.bytes() <= std::min(memory_share, small_temporary_bytes)) {
    add_copy(input, Temporary::in_memory(array), stages, &Temporary::load);
  }
  input.source = broadcast_source(input.source, shape);
}

void spool_misfits(std::span<engine::Input> inputs, Order order,
                   const std::function<engine::Tiling()>& tiles, const engine::Settings& settings,
                   Stages& stages, const Log& log) {
  std::vector<engine::Input*> candidates;
  for (engine::Input& input : inputs) {
    warn_of_large_chunk(input.label, input.source->storage(), settings, log);
    candidates.push_back(&input);
  }
  // The chunks that take the most to decode leave the least room for the others, so they go first.
  std::stable_sort(candidates.begin(), candidates.end(), [](auto* a, auto* b) {
    return a->source->storage().overhead.for_chunks > b->source->storage().overhead.for_chunks;
  });
  // Each copy can change the tiles, and no operand is copied twice.
  for (;;) {
    const engine::Tiling tiling = tiles();
    const auto misfit = std::find_if(candidates.begin(), candidates.end(), [&](auto* input) {
      return !tiling.suits(input->source->storage());
    });
    if (misfit == candidates.end()) return log_threads(tiling, settings, log);
    engine::Input& input = **misfit;
    if (!input.source->storage().chunks.empty()) log.exceeding_memory();
    spool_broadcast(input, order, settings, stages);
    candidates.erase(misfit);
  }
}

}  // namespace ndfn::job
