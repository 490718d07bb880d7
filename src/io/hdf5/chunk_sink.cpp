#include "io/hdf5/chunk_sink.hpp"

#include <array>

#include "io/array_info.hpp"
#include "io/boxes.hpp"
#include "io/hdf5/types.hpp"
#include "tensor/copy.hpp"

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
    std::vector<std::vector<std::byte>> stored;
    for_parts(box, storage().chunks, 1, [&](const Box& part, const Dims& at) {
      stored.push_back(encode(stages_, chunk_of(data, box.count, at, part.count)));
    });
    in_turn([&] {
      const Lock lock;
      auto next = stored.begin();
      for_parts(box, storage().chunks, 1, [&](const Box& part, const Dims& /*at*/) {
        const herr_t status = H5Dwrite_chunk(dataset_, H5P_DEFAULT, 0, sizes_of(part.start).data(),
                                             next->size(), next->data());
        ++next;
        file_.require_written();
        check(status, writing);
      });
    });
  }

 private:
  // A chunk at the array's edge is stored at full size. Valid until this thread's next call.
  std::span<const std::byte> chunk_of(const std::byte* tile, const Dims& tile_shape, const Dims& at,
                                      const Dims& counts) const {
    thread_local Buffer buffer;
    const Dims& chunk = storage().chunks;
    const std::size_t size = size_of(storage().dtype);
    const std::size_t bytes = static_cast<std::size_t>(element_count(chunk)) * size;
    const Dims strides = byte_strides(tile_shape, Order::c, size);
    const std::byte* first = tile + dot(at, strides);
    if (counts == chunk &&
        Layout{chunk, Layout::contiguous(tile_shape).strides}.is_contiguous(Order::c)) {
      return {first, bytes};
    }
    std::byte* copy = buffer.reserve(bytes);
    if (counts != chunk) repeat_element(fill_.data(), bytes / size, size, copy);
    copy_records(first, strides, copy, byte_strides(chunk, Order::c, size), counts, size);
    return {copy, bytes};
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
