#include "io/chunks/codec.hpp"

#include <blosc.h>
#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include "base/on_demand.hpp"
#include "io/chunks/checksum.hpp"
#include "io/chunks/lzf.hpp"
#include "io/chunks/shuffle.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

using Bytes = std::span<const std::byte>;
using Room = std::span<std::byte>;

template <auto release, class State>
auto owned_state(State* state) {
  if (state == nullptr) throw std::bad_alloc();
  auto deleter = [](State* owned) { release(owned); };
  return std::unique_ptr<State, decltype(deleter)>(state);
}

// Neighbouring turns get different memory, so that a stage never writes over its input.
Room stage_room(std::size_t turn, std::size_t bytes) {
  thread_local std::array<Buffer, 2> buffers;
  return {buffers[turn % 2].reserve(std::max<std::size_t>(bytes, 1)), bytes};
}

// The most that a stage makes of so many bytes. No encoder adds more than a few percent.
std::size_t stage_bound(Codec codec, std::size_t bytes) {
  if (codec == Codec::shuffle) return bytes;
  return is_checksum(codec) ? bytes + checksum_size : bytes + bytes / 8 + 1024;
}

std::size_t deflate_quickly(Bytes from, int level, bool as_file, Room to) {
  if (to.size() > UINT32_MAX) throw Error("a chunk is too large for gzip; use smaller chunks");
  thread_local const auto stream = std::make_unique<isal_zstream>();
  thread_local Buffer tables;
  isal_deflate_stateless_init(stream.get());
  stream->level = level;
  stream->level_buf_size = level == 1 ? ISAL_DEF_LVL1_DEFAULT : ISAL_DEF_LVL2_DEFAULT;
  stream->level_buf = reinterpret_cast<std::uint8_t*>(tables.reserve(stream->level_buf_size));
  stream->gzip_flag = as_file ? IGZIP_GZIP : IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(from.data()));
  stream->avail_in = static_cast<std::uint32_t>(from.size());
  stream->next_out = reinterpret_cast<std::uint8_t*>(to.data());
  stream->avail_out = static_cast<std::uint32_t>(to.size());
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw Error("cannot compress with gzip");
  return stream->total_out;
}

std::size_t gzip_encode(Bytes from, int level, bool as_file, Room to) {
  if (level < 0 || level > 9) throw Error("gzip's levels are 0 to 9");
  if (level >= 1 && level <= 4) return deflate_quickly(from, (level + 1) / 2, as_file, to);
  const auto make = [](int at) {
    return owned_state<libdeflate_free_compressor>(libdeflate_alloc_compressor(at));
  };
  thread_local int state_level = level;
  thread_local auto state = make(level);
  if (state_level != level) state = make(level);
  state_level = level;
  const std::size_t size = (as_file ? libdeflate_gzip_compress : libdeflate_zlib_compress)(
      state.get(), from.data(), from.size(), to.data(), to.size());
  if (size == 0) throw Error("cannot compress with gzip");
  return size;
}

std::size_t gzip_decode(Bytes from, bool as_file, Room to) {
  thread_local const auto state =
      owned_state<libdeflate_free_decompressor>(libdeflate_alloc_decompressor());
  std::size_t size = 0;
  const libdeflate_result result =
      (as_file ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
          state.get(), from.data(), from.size(), to.data(), to.size(), &size);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE) throw Error("its gzip data is too long");
  if (result != LIBDEFLATE_SUCCESS) throw Error("its gzip data is invalid, or fails its checksum");
  return size;
}

std::size_t zstd_size(std::size_t result, std::string_view failure) {
  if (ZSTD_isError(result) == 0) return result;
  throw Error(fmt::format("{} ({})", failure, ZSTD_getErrorName(result)));
}

std::size_t zstd_encode(Bytes from, int level, Room to) {
  thread_local const auto state = owned_state<ZSTD_freeCCtx>(ZSTD_createCCtx());
  ZSTD_CCtx_setParameter(state.get(), ZSTD_c_compressionLevel, level);
  // Among numbers, the usual table mostly finds matches too short to be worth their time.
  ZSTD_CCtx_setParameter(state.get(), ZSTD_c_hashLog, level == 1 ? 10 : 0);
  return zstd_size(ZSTD_compress2(state.get(), to.data(), to.size(), from.data(), from.size()),
                   "cannot compress with zstd");
}

std::size_t zstd_decode(Bytes from, Room to) {
  thread_local const auto state = owned_state<ZSTD_freeDCtx>(ZSTD_createDCtx());
  return zstd_size(ZSTD_decompressDCtx(state.get(), to.data(), to.size(), from.data(), from.size()),
                   "its zstd data is invalid");
}

std::size_t blosc_decode(Bytes from, Room to) {
  const auto validate = NDFN_ON_DEMAND("libblosc.so.1", blosc_cbuffer_validate);
  const auto decompress = NDFN_ON_DEMAND("libblosc.so.1", blosc_decompress_ctx);
  std::size_t size = 0;
  if (validate(from.data(), from.size(), &size) != 0) throw Error("its Blosc data is invalid");
  if (size > to.size()) throw Error("its Blosc data is too long");
  if (size > 0 && decompress(from.data(), to.data(), size, 1) != static_cast<int>(size))
    throw Error("its Blosc data is invalid");
  return size;
}

std::size_t lz4_decode(Bytes from, Room to) {
  constexpr std::size_t header = 4;
  const auto decompress = NDFN_ON_DEMAND("liblz4.so.1", LZ4_decompress_safe);
  const auto as_int = [](std::size_t size) {
    return static_cast<int>(std::min<std::size_t>(size, INT32_MAX));
  };
  const int size = from.size() < header
                       ? -1
                       : decompress(reinterpret_cast<const char*>(from.data() + header),
                                    reinterpret_cast<char*>(to.data()),
                                    as_int(from.size() - header), as_int(to.size()));
  if (size < 0 || static_cast<std::uint64_t>(size) != little_endian(from.first(header)))
    throw Error("its LZ4 data is invalid");
  return static_cast<std::size_t>(size);
}

std::size_t encode_stage(const Stage& stage, Bytes from, Room to) {
  const bool as_file = stage.codec == Codec::gzip_file;
  if (stage.codec >= Codec::lzf)
    throw Error(fmt::format("cannot write {}", codec_name(stage.codec)));
  if (stage.codec == Codec::gzip || as_file) return gzip_encode(from, stage.parameter, as_file, to);
  if (stage.codec == Codec::zstd) return zstd_encode(from, stage.parameter, to);
  if (is_checksum(stage.codec)) return append_checksum(stage.codec, from, to);
  shuffle(from, static_cast<std::size_t>(stage.parameter), to.data());
  return from.size();
}

[[noreturn]] void throw_wrong_size(std::size_t found, std::size_t wanted) {
  throw Error(fmt::format("it holds {} bytes, not {}", found, wanted));
}

std::size_t decode_stage(const Stage& stage, Bytes from, Room to) {
  const bool as_file = stage.codec == Codec::gzip_file;
  if (stage.codec == Codec::gzip || as_file) return gzip_decode(from, as_file, to);
  if (stage.codec == Codec::blosc) return blosc_decode(from, to);
  if (stage.codec == Codec::lz4) return lz4_decode(from, to);
  if (stage.codec == Codec::zstd) return zstd_decode(from, to);
  if (stage.codec == Codec::lzf) return lzf_decode(from, to);
  if (from.size() > to.size()) throw_wrong_size(from.size(), to.size());
  unshuffle(from, static_cast<std::size_t>(stage.parameter), to.data());
  return from.size();
}

// Upper bounds on what the libraries report for their states.
std::int64_t encoder_state_bytes(const Stage& stage, std::int64_t chunk_bytes) {
  constexpr std::int64_t mebibyte = 1 << 20;
  constexpr std::array<std::int64_t, 22> zstd_mebibytes{
      1, 1, 2, 3, 4, 4, 7, 7, 13, 25, 25, 49, 49, 49, 65, 65, 65, 65, 82, 162, 322, 650};
  if (stage.codec == Codec::gzip || stage.codec == Codec::gzip_file) return mebibyte;
  if (stage.codec != Codec::zstd) return 0;
  // zstd shrinks its tables to fit a small input.
  return std::min(zstd_mebibytes[std::clamp(stage.parameter, 1, 22) - 1] * mebibyte,
                  32 * chunk_bytes + mebibyte);
}

// A plain chunk, and the stages' rooms, of which two take turns.
std::int64_t rooms_bytes(std::span<const Stage> stages, std::int64_t chunk_bytes) {
  const auto room =
      static_cast<std::int64_t>(encoded_bound(stages, static_cast<std::size_t>(chunk_bytes)));
  return chunk_bytes + std::min<std::int64_t>(std::ssize(stages), 2) * room;
}

}  // namespace

std::string_view codec_name(Codec codec) {
  constexpr std::array names{"shuffle", "gzip",  "zstd", "fletcher32", "gzip",   "crc32c",
                             "lzf",     "blosc", "lz4",  "crc32",      "adler32"};
  return names.at(static_cast<std::size_t>(codec));
}

std::byte* plain_chunk_room(std::size_t bytes) {
  thread_local Buffer buffer;
  return buffer.reserve(bytes);
}

std::byte* stored_chunk_room(std::size_t bytes) {
  return stage_room(0, bytes).data();
}

Overhead encoding_overhead(std::span<const Stage> stages, std::int64_t chunk_bytes) {
  Overhead overhead{.for_chunks = rooms_bytes(stages, chunk_bytes)};
  for (const Stage& stage : stages) overhead.fixed += encoder_state_bytes(stage, chunk_bytes);
  return overhead;
}

Overhead decoding_overhead(std::span<const Stage> stages, std::int64_t chunk_bytes) {
  constexpr std::int64_t decoder_state_bytes = 192 << 10;  // zstd's, which is the largest
  return {.for_chunks = rooms_bytes(stages, chunk_bytes) + decoder_state_bytes};
}

std::size_t encoded_bound(std::span<const Stage> stages, std::size_t bytes) {
  for (const Stage& stage : stages) bytes = stage_bound(stage.codec, bytes);
  return bytes;
}

std::span<const std::byte> encode(std::span<const Stage> stages, std::span<const std::byte> chunk) {
  std::size_t turn = 0;
  for (const Stage& stage : stages) {
    const Room room = stage_room(turn++, stage_bound(stage.codec, chunk.size()));
    chunk = room.first(encode_stage(stage, chunk, room));
  }
  return chunk;
}

std::size_t decode_some(std::span<const Stage> stages, std::span<const std::byte> stored,
                        std::span<std::byte> room) {
  std::size_t turn = 1;  // the stored chunk may be in the first room
  for (std::size_t i = stages.size(); i-- > 0;) {
    if (is_checksum(stages[i].codec)) {
      stored = without_checksum(stages[i].codec, stored);
      continue;
    }
    const Room to = i == 0 ? room : stage_room(turn++, encoded_bound(stages.first(i), room.size()));
    stored = to.first(decode_stage(stages[i], stored, to));
  }
  if (stored.size() > room.size()) throw_wrong_size(stored.size(), room.size());
  if (stored.data() != room.data()) std::copy(stored.begin(), stored.end(), room.begin());
  return stored.size();
}

void decode(std::span<const Stage> stages, std::span<const std::byte> stored,
            std::span<std::byte> chunk) {
  if (const std::size_t size = decode_some(stages, stored, chunk); size != chunk.size())
    throw_wrong_size(size, chunk.size());
}

}  // namespace ndfn::io
