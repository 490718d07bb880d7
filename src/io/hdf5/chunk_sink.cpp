#include "io/hdf5/chunk_sink.hpp"

#include <array>

#include "io/hdf5/types.hpp"
#include "tensor/copy.hpp"
#include "tensor/sinks.hpp"

namespace ndfn::io::hdf5 {
namespace {

class ChunkSink final : public Sink {
 public:
  ChunkSink(const OverlaidFile& file, hid_t dataset, const RawArray& array, const Dims& chunks,
            std::vector<Stage> stages)
      : Sink({array.dtype, Layout::contiguous(array.shape), chunks}, Order::c),
        file_(file),
        dataset_(dataset),
        stages_(std::move(stages)) {
    check(H5Pget_fill_value(own(H5Dget_create_plist(dataset)), native_type(array.dtype),
                            fill_.data()));
  }

  void write(const Box& box, const std::byte* data) override {
    write_in_turn(box, data, [](const auto& action) { action(); });
  }

  // Chunks are placed in the order of their tiles, so that a command always writes the same bytes.
  void write_in_turn(const Box& box, const std::byte* data, const InTurn& in_turn) override {
    const Dims& chunk = storage().chunks;
    Dims grid = chunk;
    for (std::size_t axis = 0; axis < grid.size(); ++axis)
      grid[axis] = (box.count[axis] - 1) / chunk[axis] + 1;
    std::vector<std::vector<std::byte>> stored;
    for_chunks(grid, [&](const Dims& corner) {
      stored.push_back(encode(stages_, chunk_at(corner, box, data)));
    });
    in_turn([&] {
      const Lock lock;
      auto next = stored.begin();
      for_chunks(grid, [&](Dims corner) {
        for (std::size_t axis = 0; axis < corner.size(); ++axis) corner[axis] += box.start[axis];
        const herr_t status = H5Dwrite_chunk(dataset_, H5P_DEFAULT, 0, sizes_of(corner).data(),
                                             next->size(), next->data());
        ++next;
        file_.require_written();
        check(status, writing);
      });
    });
  }

 private:
  // Calls `visit` with the first position of each chunk, within the tile.
  template <class Visit>
  void for_chunks(const Dims& grid, Visit visit) const {
    Dims index = Dims::filled(grid.size(), 0);
    do {
      Dims corner = index;
      for (std::size_t axis = 0; axis < grid.size(); ++axis) corner[axis] *= storage().chunks[axis];
      visit(corner);
    } while (advance(index, grid));
  }

  // A chunk at the array's edge is stored at full size. Valid until this thread's next call.
  std::span<const std::byte> chunk_at(const Dims& corner, const Box& box,
                                      const std::byte* tile) const {
    thread_local Buffer packed_buffer;
    thread_local Buffer padded_buffer;
    const Dims& chunk = storage().chunks;
    const std::size_t size = size_of(storage().dtype);
    const std::size_t bytes = static_cast<std::size_t>(element_count(chunk)) * size;
    Layout part{chunk, Layout::contiguous(box.count).strides};
    for (std::size_t axis = 0; axis < chunk.size(); ++axis)
      part.shape[axis] = std::min(chunk[axis], box.count[axis] - corner[axis]);

    const std::byte* elements = tile + dot(corner, part.strides) * size;
    if (!part.is_contiguous(Order::c)) {
      std::byte* packed = packed_buffer.reserve(bytes);
      pack_elements({elements, part.strides}, part.shape, size, Order::c, packed);
      elements = packed;
    }
    if (part.shape == chunk) return {elements, bytes};
    std::byte* padded = padded_buffer.reserve(bytes);
    repeat_element(fill_.data(), bytes / size, size, padded);
    memory_sink(storage().dtype, padded, {part.shape, Layout::contiguous(chunk).strides})
        ->write(Box::whole(part.shape), elements);
    return {padded, bytes};
  }

  const OverlaidFile& file_;
  hid_t dataset_;
  std::vector<Stage> stages_;
  alignas(double) std::array<std::byte, 8> fill_{};  // what shows if the dataset grows
};

}  // namespace

std::unique_ptr<Sink> chunk_sink(const OverlaidFile& file, hid_t dataset, const RawArray& array,
                                 const Dims& chunks, std::vector<Stage> stages) {
  return std::make_unique<ChunkSink>(file, dataset, array, chunks, std::move(stages));
}

}  // namespace ndfn::io::hdf5
