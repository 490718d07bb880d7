#include "job/spool.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/run.hpp"
#include "io/raw.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

constexpr std::int64_t small_operand_bytes = 1 << 20;

std::int64_t size_in_bytes(const Dims& shape, DType dtype) {
  return io::RawArray{dtype, shape}.bytes();
}

SourcePtr spooled(const Source& source, Order order, const engine::Settings& settings) {
  const auto sink = with_context("its temporary copy", [&] {
    const io::RawArray array{source.dtype(), source.shape(), order};
    return std::make_unique<io::RawSink>(io::File::temporary(), 0, array);
  });
  engine::copy(source, *sink, settings);
  return sink->source();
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

void warn_of_large_chunk(const engine::Input& input, const engine::Settings& settings,
                         const Log& log) {
  const Storage& storage = input.source->storage();
  if (storage.chunks.empty()) return;
  const std::int64_t bytes = size_in_bytes(storage.chunks, storage.dtype);
  if (bytes <= settings.memory) return;
  log.warn(fmt::format("{}: one chunk is {} bytes, so more memory is used than --memory allows",
                       input.label, bytes));
}

}  // namespace

SourcePtr seekable(const SourcePtr& source) {
  const Storage& storage = source->storage();
  if (!storage.sequential) return source;
  if (size_in_bytes(storage.shape(), storage.dtype) <= small_operand_bytes)
    return load_source(*source);
  return spooled(*source, stored_order(*source), {});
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

void spool_misfits(engine::Task& task, const engine::Settings& settings, const Log& log) {
  const auto operands = task.operands();
  for (const engine::Input* input : operands) warn_of_large_chunk(*input, settings, log);
  // Each copy can change the tiles, and no operand is copied twice.
  std::vector<engine::Input*> candidates = operands;
  for (;;) {
    const engine::Tiling tiling = engine::plan_tiles(task, settings);
    const auto misfit = std::find_if(candidates.begin(), candidates.end(), [&](auto* input) {
      return !tiling.suits(input->source->storage());
    });
    if (misfit == candidates.end()) return;
    engine::Input& input = **misfit;
    log.detail(input.label + ": copied to a temporary file, in the result's order");
    input.source = with_context(
        input.label, [&] { return spooled_broadcast(input.source, task.sink->order(), settings); });
    candidates.erase(misfit);
  }
}

}  // namespace ndfn::job
