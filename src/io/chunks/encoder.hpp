// Cuts tiles into chunks, and encodes each at its full size. Any thread may use it.
#pragma once

#include <array>

#include "io/chunks/codec.hpp"
#include "tensor/tile.hpp"
#include "tensor/words.hpp"

namespace ndfn::io {

// Plain bytes, so that it can go to another process.
struct ChunkEncoder {
  DType dtype;
  Dims chunks;
  std::array<Stage, 3> stages{};
  std::size_t stage_count = 0;
  ElementBytes fill{};  // what shows if the dataset grows

  // The tile's chunks, in the order of for_parts().
  [[nodiscard]] Message encode(const Box& box, const std::byte* data) const;
  // One of those chunks, as for_parts() gives it. The bytes last until the thread encodes another.
  [[nodiscard]] std::span<const std::byte> encode_part(const Box& box, const std::byte* data,
                                                       const Box& part, const Dims& at) const;
  [[nodiscard]] Storage storage_of(const Dims& shape) const;
};

// The root rank's sink, of which others need the encoder.
class EncodingSink : public Sink {
 public:
  EncodingSink(const Dims& shape, const ChunkEncoder& encoder)
      : Sink(encoder.storage_of(shape), Order::c), encoder_(encoder) {}

  [[nodiscard]] const ChunkEncoder& encoder() const { return encoder_; }

 private:
  ChunkEncoder encoder_;
};

}  // namespace ndfn::io
