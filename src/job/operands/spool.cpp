#include "job/operands/spool.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/scan.hpp"
#include "io/records/raw_sink.hpp"
#include "ndfn/error.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

constexpr std::int64_t small_operand_bytes = 1 << 20;
// The program itself takes this much, so going over --memory by less deserves no warning.
constexpr std::int64_t unremarkable_excess = 16 << 20;

std::int64_t size_in_bytes(const Dims& shape, DType dtype) {
  return io::RawArray{dtype, shape}.bytes();
}

SourcePtr spooled(const Source& source, Order order, const engine::Settings& settings) {
  const Scratch copy = Scratch::anywhere({source.dtype(), source.shape(), order});
  engine::copy(source, *copy.sink, settings);
  return copy.source;
}

// Only the distinct elements are copied.
SourcePtr spooled_broadcast(const SourcePtr& source, Order order,
                            const engine::Settings& settings) {
  Indices distinct;
  for (const std::int64_t stride : source->storage().layout.strides) {
    distinct.emplace_back(stride == 0 ? Slice{0, 1} : Slice{});
  }
  return broadcast_source(spooled(*sliced_source(source, distinct), order, settings),
                          source->shape());
}

void log_threads(const engine::Tiling& tiling, const engine::Settings& settings, const Log& log) {
  if (tiling.threads() >= std::min<std::int64_t>(settings.threads, tiling.tile_count())) return;
  log.detail(fmt::format("--memory has room for {} of the {} threads", tiling.threads(),
                         settings.threads));
}

}  // namespace

Scratch Scratch::in_memory(const io::RawArray& array) {
  const auto buffer = std::make_shared<Buffer>();
  std::byte* elements = buffer->reserve(static_cast<std::size_t>(array.bytes()));
  const Layout layout = Layout::contiguous(array.shape, array.order);
  return {memory_sink(array.dtype, elements, layout),
          memory_source(array.dtype, elements, layout, buffer)};
}

Scratch Scratch::anywhere(const io::RawArray& array) {
  if (array.bytes() <= small_operand_bytes) return in_memory(array);
  return with_context("its temporary copy", [&] {
    const io::FilePtr file = io::File::temporary();
    return Scratch{std::make_unique<io::RawSink>(file, 0, array), io::raw_source(file, 0, array)};
  });
}

SourcePtr seekable(const SourcePtr& source) {
  return source->storage().sequential ? spooled(*source, stored_order(*source), {}) : source;
}

SourcePtr fitted(SourcePtr source, const Dims& shape, Order order, std::int64_t memory_share) {
  const bool repeated = element_count(source->shape()) != element_count(shape);
  if (repeated || !source->storage().layout.is_contiguous(order)) source = seekable(source);
  if (repeated && !source->storage().in_memory &&
      size_in_bytes(source->shape(), source->dtype()) <=
          std::min(memory_share, small_operand_bytes)) {
    source = load_source(*source);
  }
  return broadcast_source(source, shape);
}

void warn_of_large_chunk(const std::string& label, const Storage& storage,
                         const engine::Settings& settings, const Log& log) {
  if (storage.chunks.empty()) return;
  const std::int64_t bytes = size_in_bytes(storage.chunks, storage.dtype);
  const std::int64_t allowed = settings.memory + settings.spare_memory;
  const Overhead& overhead = storage.overhead;
  const std::int64_t needed = bytes + element_count(storage.chunks) * overhead.per_element +
                              overhead.for_chunks + overhead.fixed;
  if (needed > allowed) log.exceeding_memory();
  if (bytes <= allowed && needed - unremarkable_excess <= allowed) return;
  log.warn(
      fmt::format("{}: one chunk is {} bytes and takes up to {} with its buffers, so more memory "
                  "is used than --memory allows",
                  label, bytes, needed));
}

void spool_misfits(std::span<engine::Input> inputs, Order order,
                   const std::function<engine::Tiling()>& tiles, const engine::Settings& settings,
                   const Log& log) {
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
    log.detail(input.label + ": copied first, in the order of the tiles");
    input.source =
        with_context(input.label, [&] { return spooled_broadcast(input.source, order, settings); });
    candidates.erase(misfit);
  }
}

}  // namespace ndfn::job
