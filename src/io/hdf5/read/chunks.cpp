#include "io/hdf5/read/chunks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/chunks/reader.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

// Nothing for a chunk that is not there or cannot be found. The bytes last until the next call.
std::optional<ChunkStore::Stored> fetch_chunk(const LibraryReader& library, const Box& extent,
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
  return ChunkStore::Stored{{data, size}, skipped};
}

bool leaves_edges_unfiltered(hid_t dataset) {
  unsigned options = 0;
  check(H5Pget_chunk_opts(own(H5Dget_create_plist(dataset)), &options));
  return (options & H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS) != 0;
}

class DatasetChunks final : public ChunkStore {
 public:
  DatasetChunks(std::unique_ptr<LibraryReader> library, bool has_stages,
                std::optional<Filter> scaling)
      : library_(std::move(library)),
        has_stages_(has_stages),
        scaling_(std::move(scaling)),
        raw_edges_(leaves_edges_unfiltered(library_->dataset())),
        chunk_bytes_(static_cast<std::size_t>(library_->grid().bytes_in(chunks()))) {}

  [[nodiscard]] std::optional<Stored> fetch(const Box& extent) const override {
    if (!has_stages_ && !scaling_) return std::nullopt;
    std::optional<Stored> stored = fetch_chunk(*library_, extent, chunk_bytes_);
    if (!stored) return std::nullopt;
    if (raw_edges_ && extent.count != chunks()) stored->skipped = UINT32_MAX;
    if (has_stages_) return stored;
    if (scaling_ && (stored->skipped & 1) == 0)
      require_sound_scaled_chunk(*scaling_, stored->bytes);
    return std::nullopt;
  }

  // H5Dread gives the fill value for a hole, and an error for a chunk that is lost to damage.
  void supply(const Box& extent, std::byte* chunk) const override {
    library_->read_into(extent, chunks(), chunk);
  }

  void require_sound_index(const Box& box) const override { library_->require_sound_index(box); }

 private:
  [[nodiscard]] const Dims& chunks() const { return library_->grid().chunks; }

  std::unique_ptr<LibraryReader> library_;
  bool has_stages_;                // whether ndfn decodes the chunks itself
  std::optional<Filter> scaling_;  // scale-offset, if no later filter would show damage
  bool raw_edges_;
  std::size_t chunk_bytes_;
};

}  // namespace

ReaderPtr filtered_reader(std::unique_ptr<LibraryReader> library,
                          const std::vector<Filter>& filters, bool as_stored,
                          std::int64_t cache_bytes) {
  const std::optional<std::vector<Stage>> stages = as_stored ? stages_of(filters) : std::nullopt;
  const bool is_only_scaled = filters.size() == 1 && filters[0].id == H5Z_FILTER_SCALEOFFSET;
  RecordGrid grid = library->grid();
  // HDF5's own filters take about as much memory as two stages do.
  if (!stages) {
    grid.overhead =
        decoding_overhead(std::vector<Stage>(2, {Codec::gzip}), grid.bytes_in(grid.chunks));
  }
  auto store =
      std::make_unique<DatasetChunks>(std::move(library), stages.has_value(),
                                      is_only_scaled ? std::optional(filters[0]) : std::nullopt);
  return chunk_reader(std::move(store), grid, stages.value_or(std::vector<Stage>{}), cache_bytes);
}

}  // namespace ndfn::io::hdf5
