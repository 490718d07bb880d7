#include "io/chunks/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/chunks/cache.hpp"
#include "io/records/boxes.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io {
namespace {

constexpr std::size_t most_stages = 32;  // the bits of Stored::skipped

class ChunkReader final : public RecordReader {
 public:
  ChunkReader(std::unique_ptr<const ChunkStore> store, const RecordGrid& grid,
              std::vector<Stage> stages, std::int64_t cache_bytes)
      : RecordReader(grid),
        store_(std::move(store)),
        stages_(std::move(stages)),
        chunk_bytes_(static_cast<std::size_t>(grid.bytes_in(grid.chunks))),
        chunk_strides_(byte_strides(grid.chunks, Order::c, grid.record_size)),
        cache_(cache_bytes, grid.bytes_in(grid.chunks)) {}

  void read(const Box& box, std::byte* to) const override {
    store_->require_sound_index(box);
    const Dims strides = byte_strides(box.count, Order::c, grid().record_size);
    for_parts(box, grid().chunks, 1, [&](const Box& part, const Dims& at) {
      read_part(part, to + dot(at, strides), strides);
    });
  }

 private:
  // The part lies within one chunk.
  void read_part(const Box& part, std::byte* to, const Dims& to_strides) const {
    const Dims& chunks = grid().chunks;
    Box extent = part;  // of the chunk within the array
    Dims from_strides = chunk_strides_;
    std::int64_t index = 0;
    std::int64_t offset = 0;
    double share = 1;
    bool same_layout = true;
    for (std::size_t axis = 0; axis < chunks.size(); ++axis) {
      const std::int64_t length = grid().shape[axis];
      const std::int64_t inside = part.start[axis] % chunks[axis];
      extent.start[axis] -= inside;
      extent.count[axis] = std::min(chunks[axis], length - extent.start[axis]);
      extent.step[axis] = 1;
      index = index * length + extent.start[axis];
      offset += inside * chunk_strides_[axis];
      if (part.count[axis] > 1) from_strides[axis] *= part.step[axis];
      share *= static_cast<double>(part.count[axis]) / static_cast<double>(extent.count[axis]);
      same_layout = same_layout && (chunks[axis] == 1 || to_strides[axis] == chunk_strides_[axis]);
    }
    if (same_layout && part.count == chunks) return load(extent, to);
    const auto copy_from = [&](const std::byte* chunk) {
      copy_records(chunk + offset, from_strides, to, to_strides, part.count, grid().record_size);
    };
    if (part.count != extent.count) {
      return copy_from(cache_.get(index, share, [&](std::byte* all) { load(extent, all); }).get());
    }
    std::byte* chunk = plain_chunk_room(chunk_bytes_);
    load(extent, chunk);
    copy_from(chunk);
  }

  void load(const Box& extent, std::byte* chunk) const {
    if (!decode_stored(extent, chunk)) store_->supply(extent, chunk);
  }

  bool decode_stored(const Box& extent, std::byte* chunk) const try {
    const std::optional<ChunkStore::Stored> stored = store_->fetch(extent);
    if (!stored) return false;
    std::array<Stage, most_stages> applied;
    std::size_t count = 0;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      if ((stored->skipped >> i & 1) == 0) applied.at(count++) = stages_[i];
    }
    decode(std::span(applied).first(count), stored->bytes, {chunk, chunk_bytes_});
    return true;
  } catch (const Error& error) {
    throw Error(
        fmt::format("the chunk at {} is damaged: {}", to_string(extent.start), error.message()));
  }

  std::unique_ptr<const ChunkStore> store_;
  std::vector<Stage> stages_;
  std::size_t chunk_bytes_;
  Dims chunk_strides_;
  mutable ChunkCache cache_;
};

}  // namespace

ReaderPtr chunk_reader(std::unique_ptr<const ChunkStore> store, RecordGrid grid,
                       std::vector<Stage> stages, std::int64_t cache_bytes) {
  // A thread decodes a chunk or has it supplied, but never both at once.
  grid.overhead.for_chunks = std::max(
      grid.overhead.for_chunks, decoding_overhead(stages, grid.bytes_in(grid.chunks)).for_chunks);
  return std::make_unique<ChunkReader>(std::move(store), grid, std::move(stages), cache_bytes);
}

}  // namespace ndfn::io
