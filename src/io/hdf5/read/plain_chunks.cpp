#include "io/hdf5/read/plain_chunks.hpp"

#include "io/records/boxes.hpp"
#include "io/records/raw.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io::hdf5 {
namespace {

// HDF5 reads smaller ones about as quickly.
constexpr std::int64_t least_chunk_bytes = 64 << 10;

RecordGrid in_any_parts(RecordGrid grid) {
  grid.has_plain_chunks = true;
  if (!Layout{grid.chunks, Layout::contiguous(grid.shape).strides}.is_contiguous(Order::c))
    grid.overhead.per_element += static_cast<std::int64_t>(grid.record_size);
  return grid;
}

class PlainChunkReader final : public RecordReader {
 public:
  PlainChunkReader(std::unique_ptr<LibraryReader> library, FilePtr file)
      : RecordReader(in_any_parts(library->grid())),
        library_(std::move(library)),
        file_(std::move(file)) {}

  void read(const Box& box, std::byte* to) const override {
    library_->require_sound_index(box);
    const std::size_t size = grid().record_size;
    const Dims strides = byte_strides(box.count, Order::c, size);
    for_parts(box, grid().chunks, 1, [&](const Box& part, const Dims& at) {
      std::byte* place = to + dot(at, strides);
      if (Layout{part.count, Layout::contiguous(box.count).strides}.is_contiguous(Order::c))
        return read_within_chunk(part, place);
      thread_local Buffer buffer;
      std::byte* records = buffer.reserve(static_cast<std::size_t>(grid().bytes_in(part.count)));
      read_within_chunk(part, records);
      copy_records(records, byte_strides(part.count, Order::c, size), place, strides, part.count,
                   size);
    });
  }

 private:
  // HDF5 gives the fill value for a chunk that was never written, and the error for one that is
  // lost.
  void read_within_chunk(const Box& part, std::byte* to) const {
    const RecordGrid chunk{grid().chunks, grid().record_size};
    const std::optional<std::int64_t> offset = library_->offset_of_chunk(part.start);
    if (!offset) return library_->read(part, to);
    Box within = part;
    for (std::size_t axis = 0; axis < within.start.size(); ++axis)
      within.start[axis] %= chunk.shape[axis];
    raw_reader(file_, *offset, chunk)->read(within, to);
  }

  std::unique_ptr<LibraryReader> library_;
  FilePtr file_;
};

}  // namespace

ReaderPtr plain_chunk_reader(std::unique_ptr<LibraryReader> library, FilePtr file) {
  const RecordGrid& grid = library->grid();
  if (!file || !library->has_tree() || grid.bytes_in(grid.chunks) < least_chunk_bytes)
    return library;
  return std::make_unique<PlainChunkReader>(std::move(library), std::move(file));
}

}  // namespace ndfn::io::hdf5
