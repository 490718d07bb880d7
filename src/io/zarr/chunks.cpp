#include "io/zarr/chunks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "io/chunks/checksum.hpp"
#include "io/chunks/reader.hpp"
#include "io/zarr/filters.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::zarr {
namespace {

constexpr std::int64_t entry_bytes = 16;  // of a shard's index: an offset and a size
constexpr std::int64_t most_inner_chunks = 1 << 22;
constexpr std::int64_t index_cache_bytes = 4 << 20;

Dims in_order(const Dims& dims, const Dims& axes) {
  Dims ordered;
  for (const std::int64_t axis : axes) ordered.push_back(dims[static_cast<std::size_t>(axis)]);
  return ordered;
}

// The reader sees the axes in their stored order, and a scalar as one element along one axis.
class DecodedChunks final : public ChunkStore {
 public:
  explicit DecodedChunks(const ArrayPlace& array)
      : count_(static_cast<std::size_t>(element_count(array.metadata->chunks))),
        number_(array.metadata->type.number.value()),
        finder_(array, stored_bytes(*array.metadata)) {}

  [[nodiscard]] static std::size_t stored_bytes(const Metadata& metadata) {
    const std::vector<ValueFilter>& filters = metadata.pipeline.filters;
    const StoredNumber& last =
        filters.empty() ? metadata.type.number.value() : filters.back().encoded;
    return static_cast<std::size_t>(element_count(metadata.chunks)) * last.size();
  }

  [[nodiscard]] std::optional<Stored> fetch(const Box& /*extent*/) const override {
    return std::nullopt;
  }

  void supply(const Box& extent, std::byte* chunk) const override {
    const Metadata& metadata = finder_.metadata();
    const Pipeline& pipeline = metadata.pipeline;
    Dims position = metadata.chunks;
    for (std::size_t i = 0; i < position.size(); ++i) {
      const auto axis = static_cast<std::size_t>(pipeline.axes[i]);
      position[axis] = extent.start[i] / metadata.chunks[axis];
    }
    thread_local Buffer filtered;
    const std::size_t bytes = stored_bytes(metadata);
    std::byte* room = pipeline.filters.empty() ? chunk : filtered.reserve(bytes);
    const std::optional<std::size_t> size = finder_.decode(position, {room, bytes});
    if (!size) return repeat_element(metadata.fill.data(), count_, number_.size(), chunk);
    with_context("the chunk " + metadata.keys.of(position), [&] {
      if (*size != bytes)
        throw Error(fmt::format("it is damaged: it holds {} bytes, not {}", *size, bytes));
      if (!pipeline.filters.empty()) return undo_filters(pipeline.filters, room, count_, chunk);
      const std::size_t parts = part_count(number_.dtype);
      if (number_.swapped) swap_bytes(chunk, count_ * parts, number_.size() / parts);
    });
  }

 private:
  std::size_t count_;
  StoredNumber number_;
  ChunkFinder finder_;
};

}  // namespace

ChunkFinder::ChunkFinder(ArrayPlace array, std::size_t plain_bytes)
    : array_(std::move(array)),
      plain_bytes_(plain_bytes),
      per_file_(Dims::filled(metadata().shape.size(), 1)) {
  const std::optional<Sharding>& sharding = metadata().sharding;
  if (!sharding) return;
  for (std::size_t axis = 0; axis < per_file_.size(); ++axis)
    per_file_[axis] = sharding->shape[axis] / metadata().chunks[axis];
  if (element_count(per_file_) > most_inner_chunks)
    throw Error(fmt::format("its shards are over the limit of {} chunks each", most_inner_chunks));
  index_bytes_ = element_count(per_file_) * entry_bytes +
                 (sharding->has_checksum ? std::int64_t{checksum_size} : 0);
  indexes_.emplace(index_cache_bytes, index_bytes_);
}

std::optional<ChunkFinder::Part> ChunkFinder::part_of_shard(const Store::Value& shard,
                                                            std::int64_t number,
                                                            const Dims& inner) const {
  const Sharding& sharding = metadata().sharding.value();
  const std::int64_t size = shard.size();
  if (size < index_bytes_) throw Error("it is too short to have an index");
  const auto load = [&](std::byte* to) {
    const std::span index(to, static_cast<std::size_t>(index_bytes_));
    shard.read_at(sharding.index_leads ? 0 : size - index_bytes_, index);
    if (sharding.has_checksum)
      with_context("its index", [&] { without_checksum(Codec::crc32c, index); });
    if (sharding.is_index_swapped) swap_bytes(to, index.size() / 8, 8);
  };
  const auto index =
      indexes_.value().get(number, 1 / static_cast<double>(element_count(per_file_)), load);
  const Dims strides = Layout::contiguous(in_order(per_file_, sharding.axes)).strides;
  std::array<std::uint64_t, 2> entry{};
  std::memcpy(entry.data(),
              index.get() + dot(in_order(inner, sharding.axes), strides) * entry_bytes,
              entry_bytes);
  const auto [offset, length] = entry;
  if (offset == UINT64_MAX && length == UINT64_MAX) return std::nullopt;
  const auto end = static_cast<std::uint64_t>(size);
  if (offset > end || length > end - offset) throw Error("its index leads beyond its end");
  return Part{static_cast<std::int64_t>(offset), static_cast<std::int64_t>(length)};
}

std::optional<std::size_t> ChunkFinder::decode(const Dims& chunk, std::span<std::byte> room) const {
  Dims file = chunk;
  Dims inner = chunk;
  for (std::size_t axis = 0; axis < chunk.size(); ++axis) {
    file[axis] /= per_file_[axis];
    inner[axis] %= per_file_[axis];
  }
  const std::string name = metadata().keys.of(file);
  const std::unique_ptr<Store::Value> value = array_.store->find(joined_key(array_.key, name));
  if (!value) {
    if (!array_.store->find(array_.metadata_key))
      throw Error("it was removed while it was being read");
    return std::nullopt;
  }
  const auto decoded = [&]() -> std::optional<std::size_t> {
    const std::int64_t number = dot(file, Layout::contiguous(metadata().shape).strides);
    const std::optional<Part> part =
        indexes_ ? part_of_shard(*value, number, inner) : Part{0, value->size()};
    if (!part) return std::nullopt;
    const std::vector<Stage>& stages = metadata().pipeline.stages;
    const auto size = static_cast<std::size_t>(part->size);
    if (size > encoded_bound(stages, plain_bytes_))
      throw Error(fmt::format("it has {} bytes, to hold {}", size, plain_bytes_));
    const std::span stored(stages.empty() ? room.data() : stored_chunk_room(size), size);
    value->read_at(part->offset, stored);
    return decode_some(stages, stored, room);
  };
  return with_context(fmt::format("the {} {} is damaged", indexes_ ? "shard" : "chunk", name),
                      decoded);
}

SourcePtr array_source(const ArrayPlace& array, std::int64_t cache_bytes) {
  const Metadata& metadata = *array.metadata;
  const Dims& axes = metadata.pipeline.axes;
  const DType dtype = metadata.type.number.value().dtype;
  RecordGrid grid{in_order(metadata.shape, axes), size_of(dtype), in_order(metadata.chunks, axes)};
  if (axes.empty()) grid.shape = grid.chunks = {1};
  const auto bytes = static_cast<std::int64_t>(DecodedChunks::stored_bytes(metadata));
  grid.overhead = decoding_overhead(metadata.pipeline.stages, bytes);
  if (!metadata.pipeline.filters.empty())
    grid.overhead.for_chunks += bytes + filtering_bytes(element_count(grid.chunks));
  SourcePtr stored =
      record_source(chunk_reader(std::make_unique<DecodedChunks>(array), grid, {}, cache_bytes),
                    {{dtype}}, Order::c);
  if (!axes.empty() && std::ranges::is_sorted(axes)) return stored;
  AxisMap map{Dims::filled(grid.shape.size(), 0), {}, {}, {}};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    map.add_axis(metadata.shape[axis],
                 std::ranges::find(axes, static_cast<std::int64_t>(axis)) - axes.begin(), 1);
  }
  return mapped_source(stored, map);
}

}  // namespace ndfn::io::zarr
