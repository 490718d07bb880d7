#include "io/hdf5/read/chunk_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/chunks/cache.hpp"
#include "io/records/boxes.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io::hdf5 {
namespace {

struct StoredChunk {
  std::span<const std::byte> bytes;
  std::uint32_t skipped = 0;  // a bit for each filter that was not applied
};

// Nothing for a chunk that is not there or cannot be found. The bytes last until the next call.
std::optional<StoredChunk> fetch_chunk(const LibraryReader& library, const Box& extent,
                                       std::size_t decoded) {
  const hid_t dataset = library.dataset();
  std::array<hsize_t, H5S_MAX_RANK> offset{};
  std::copy(extent.start.begin(), extent.start.end(), offset.begin());
  const Lock lock(library.path());
  hsize_t claimed = 0;
  if (H5Dget_chunk_storage_size(dataset, offset.data(), &claimed) < 0 || claimed == 0) {
    return std::nullopt;
  }
  // No filter comes near doubling a chunk.
  if (claimed / 2 > decoded + 4096) {
    throw Error(fmt::format("it claims {} bytes, to hold {}", claimed, decoded));
  }
  auto size = static_cast<std::size_t>(claimed);
  std::byte* data = stored_chunk_room(size);
  std::uint32_t skipped = 0;
#if H5_VERSION_GE(2, 0, 0)
  const herr_t status = H5Dread_chunk2(dataset, H5P_DEFAULT, offset.data(), &skipped, data, &size);
#else
  const herr_t status = H5Dread_chunk(dataset, H5P_DEFAULT, offset.data(), &skipped, data);
#endif
  if (status < 0) return std::nullopt;
  return StoredChunk{{data, size}, skipped};
}

bool leaves_edges_unfiltered(hid_t dataset) {
  unsigned options = 0;
  check(H5Pget_chunk_opts(own(H5Dget_create_plist(dataset)), &options));
  return (options & H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS) != 0;
}

// HDF5's own filters take about as much as two stages do.
RecordGrid with_overhead(RecordGrid grid, const std::optional<std::vector<Stage>>& stages) {
  grid.overhead = decoding_overhead(stages.value_or(std::vector<Stage>(2, {Codec::gzip})),
                                    grid.bytes_in(grid.chunks));
  return grid;
}

class ChunkReader final : public RecordReader {
 public:
  ChunkReader(std::unique_ptr<LibraryReader> library, std::optional<std::vector<Stage>> stages,
              std::optional<Filter> scaling, std::int64_t cache_bytes)
      : RecordReader(with_overhead(library->grid(), stages)),
        library_(std::move(library)),
        stages_(std::move(stages)),
        scaling_(std::move(scaling)),
        raw_edges_(leaves_edges_unfiltered(library_->dataset())),
        chunk_bytes_(static_cast<std::size_t>(grid().bytes_in(grid().chunks))),
        chunk_strides_(byte_strides(grid().chunks, Order::c, grid().record_size)),
        cache_(cache_bytes, grid().bytes_in(grid().chunks)) {}

  void read(const Box& box, std::byte* to) const override {
    library_->require_sound_index(box);
    const Dims strides = byte_strides(box.count, Order::c, grid().record_size);
    for_parts(box, grid().chunks, 1, [&](const Box& part, const Dims& at) {
      read_part(part, to + dot(at, strides), strides);
    });
  }

 private:
  // The part lies within one chunk.
  void read_part(const Box& part, std::byte* to, const Dims& to_strides) const {
    const Dims& chunks = grid().chunks;
    Box extent = part;  // of the chunk within the dataset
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

  // H5Dread gives the fill value for a hole, and an error for a chunk that is lost to damage.
  void load(const Box& extent, std::byte* chunk) const {
    if (!decode_directly(extent, chunk)) library_->read_into(extent, grid().chunks, chunk);
  }

  bool decode_directly(const Box& extent, std::byte* chunk) const try {
    if (!stages_ && !scaling_) return false;
    const auto stored = fetch_chunk(*library_, extent, chunk_bytes_);
    if (!stored) return false;
    const bool is_filtered = !raw_edges_ || extent.count == grid().chunks;
    if (!stages_) {
      if (scaling_ && is_filtered && (stored->skipped & 1) == 0)
        require_sound_scaled_chunk(*scaling_, stored->bytes);
      return false;
    }
    std::array<Stage, H5Z_MAX_NFILTERS> applied;
    std::size_t count = 0;
    if (is_filtered) {
      for (std::size_t i = 0; i < stages_->size(); ++i) {
        if ((stored->skipped >> i & 1) == 0) applied.at(count++) = (*stages_)[i];
      }
    }
    decode(std::span(applied).first(count), stored->bytes, {chunk, chunk_bytes_});
    return true;
  } catch (const Error& error) {
    throw Error(
        fmt::format("the chunk at {} is damaged: {}", to_string(extent.start), error.message()));
  }

  std::unique_ptr<LibraryReader> library_;
  std::optional<std::vector<Stage>> stages_;
  std::optional<Filter> scaling_;  // scale-offset, if no later filter would show damage
  bool raw_edges_;
  std::size_t chunk_bytes_;
  Dims chunk_strides_;
  mutable ChunkCache cache_;
};

}  // namespace

ReaderPtr chunk_reader(std::unique_ptr<LibraryReader> library, const std::vector<Filter>& filters,
                       bool as_stored, std::int64_t cache_bytes) {
  const bool is_only_scaled = filters.size() == 1 && filters[0].id == H5Z_FILTER_SCALEOFFSET;
  return std::make_unique<ChunkReader>(
      std::move(library), as_stored ? stages_of(filters) : std::nullopt,
      is_only_scaled ? std::optional(filters[0]) : std::nullopt, cache_bytes);
}

}  // namespace ndfn::io::hdf5
