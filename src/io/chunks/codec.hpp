// The filters of chunks that ndfn applies itself. Any thread may call these.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "tensor/tile.hpp"

namespace ndfn::io {

enum class Codec {
  shuffle,
  gzip,  // a zlib stream, as HDF5 has it
  zstd,
  fletcher32,
  gzip_file,  // with gzip's own wrapper
  crc32c,
  // The rest are only read.
  lzf,
  blosc,
  lz4,  // its size in four bytes, and then a block
  // These two stand before the content, as numcodecs has them.
  crc32,
  adler32,
};

std::string_view codec_name(Codec codec);

struct Stage {
  Codec codec;
  int parameter = 0;  // shuffle's element size, or a level
};

// A thread's memory for one plain chunk, and for one stored chunk that is to be decoded. Each is
// valid until it is asked for again, and the second also until the next encoding.
std::byte* plain_chunk_room(std::size_t bytes);
std::byte* stored_chunk_room(std::size_t bytes);

// What a thread takes for chunks of that size, with those two rooms.
Overhead encoding_overhead(std::span<const Stage> stages, std::int64_t chunk_bytes);
Overhead decoding_overhead(std::span<const Stage> stages, std::int64_t chunk_bytes);

// The most that the stages make of so many bytes.
std::size_t encoded_bound(std::span<const Stage> stages, std::size_t bytes);

// The result is valid until this thread next encodes or decodes.
std::span<const std::byte> encode(std::span<const Stage> stages, std::span<const std::byte> chunk);

// Undoes the stages, last first, and returns how much of `room` that fills.
std::size_t decode_some(std::span<const Stage> stages, std::span<const std::byte> stored,
                        std::span<std::byte> room);

// Throws unless that fills `chunk` exactly.
void decode(std::span<const Stage> stages, std::span<const std::byte> stored,
            std::span<std::byte> chunk);

}  // namespace ndfn::io
