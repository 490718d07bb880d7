#include "io/hdf5/write/chunk_sink.hpp"

#include "io/chunks/encoder.hpp"
#include "io/hdf5/types.hpp"
#include "io/records/boxes.hpp"

namespace ndfn::io::hdf5 {
namespace {

class ChunkSink final : public EncodingSink {
 public:
  ChunkSink(const OverlaidFile& file, hid_t dataset, const Dims& shape, const ChunkEncoder& format)
      : EncodingSink(shape, format), file_(file), dataset_(dataset) {}

  void write(const Box& box, const std::byte* data) override {
    write_in_turn(box, data, [](const auto& action) { action(); });
  }

  // Chunks are placed in the order of their tiles, so that a command always writes the same bytes.
  void write_in_turn(const Box& box, const std::byte* data, const InTurn& in_turn) override {
    MessageReader stored(encoder().encode(box, data).bytes());
    in_turn([&] { write_packed(box, stored); });
  }

  void write_packed(const Box& box, MessageReader& stored) override {
    const Lock lock;
    for_parts(box, storage().chunks, 1, [&](const Box& part, const Dims& /*at*/) {
      const std::span<const std::byte> chunk = stored.take_bytes();
      const herr_t status = H5Dwrite_chunk(dataset_, H5P_DEFAULT, 0, sizes_of(part.start).data(),
                                           chunk.size(), chunk.data());
      file_.require_written();
      check(status, writing);
    });
  }

 private:
  const OverlaidFile& file_;
  hid_t dataset_;
};

}  // namespace

std::unique_ptr<Sink> chunk_sink(const OverlaidFile& file, hid_t dataset, const RawArray& array,
                                 const Dims& chunks, std::span<const Stage> stages) {
  ChunkEncoder format{array.dtype, chunks};
  for (const Stage& stage : stages) format.stages.at(format.stage_count++) = stage;
  check(H5Pget_fill_value(own(H5Dget_create_plist(dataset)), native_type(array.dtype),
                          format.fill.data()));
  return std::make_unique<ChunkSink>(file, dataset, array.shape, format);
}

}  // namespace ndfn::io::hdf5
