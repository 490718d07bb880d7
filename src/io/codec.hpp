// The filters of chunks that ndfn applies itself, laid out as HDF5's are. Any thread may call
// these.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ndfn::io {

// gzip is a zlib stream, and zstd is one frame that states its content's size. lzf is only read.
enum class Codec { shuffle, gzip, zstd, fletcher32, lzf };

struct Stage {
  Codec codec;
  int parameter = 0;  // shuffle's element size, or a level
};

std::vector<std::byte> encode(std::span<const Stage> stages, std::span<const std::byte> chunk);

// Undoes the stages, last first. Throws unless that fills `chunk` exactly.
void decode(std::span<const Stage> stages, std::span<const std::byte> stored,
            std::span<std::byte> chunk);

}  // namespace ndfn::io
