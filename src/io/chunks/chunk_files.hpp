// Writes each chunk of an array to a file of its own.
#pragma once

#include "io/chunks/encoder.hpp"

namespace ndfn::io {

// The names of those files, as in c/0/1 or 0.1.
struct ChunkKeys {
  bool has_prefix = true;
  char separator = '/';

  // From the chunk's number along each axis.
  [[nodiscard]] std::string of(const Dims& position) const;
};

// Plain bytes, so that they can go to another process.
struct ChunkFileOptions {
  ChunkKeys keys;
  bool must_sync = false;
};

// Any process that sees the folder may have one for the same array.
class ChunkFileSink final : public EncodingSink {
 public:
  ChunkFileSink(std::string folder, const Dims& shape, const ChunkEncoder& encoder,
                const ChunkFileOptions& options)
      : EncodingSink(shape, encoder), folder_(std::move(folder)), options_(options) {}

  void write(const Box& box, const std::byte* data) override;
  void write_packed(const Box& box, MessageReader& stored) override;

  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] const ChunkFileOptions& options() const { return options_; }

 private:
  void write_chunk(const Box& part, std::span<const std::byte> stored) const;

  std::string folder_;
  ChunkFileOptions options_;
};

}  // namespace ndfn::io
