#include "io/chunks/codec.hpp"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include "io/chunks/lzf.hpp"
#include "io/chunks/shuffle.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

using Bytes = std::span<const std::byte>;
using Room = std::span<std::byte>;

constexpr std::size_t checksum_size = 4;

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
  return codec == Codec::fletcher32 ? bytes + checksum_size : bytes + bytes / 8 + 1024;
}

// Of big-endian 16-bit words, the last padded with zero. As in HDF5, the sums have end-around
// carries, so a multiple of 65535 is 0 only if every word is.
std::uint32_t fletcher32(Bytes bytes) {
  constexpr std::size_t batch = 1 << 20;  // keeps the second sum under 2^56
  const auto fold = [](std::uint64_t sum) { return sum == 0 ? 0 : (sum - 1) % 65535 + 1; };
  const auto at = [&](std::size_t i) { return std::to_integer<std::uint64_t>(bytes[i]); };
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  for (std::size_t i = 0; i < bytes.size();) {
    const std::size_t end = std::min(i + batch, bytes.size());
    for (; i + 1 < end; i += 2) high += low += at(i) << 8 | at(i + 1);
    if (i < end) high += low += at(i++) << 8;
    low = fold(low);
    high = fold(high);
  }
  return static_cast<std::uint32_t>(high << 16 | low);
}

std::size_t append_checksum(Bytes from, Room to) {
  std::copy(from.begin(), from.end(), to.begin());
  const std::uint32_t sum = fletcher32(from);
  for (std::size_t i = 0; i < checksum_size; ++i) {
    to[from.size() + i] = static_cast<std::byte>(sum >> 8 * i & 0xff);
  }
  return from.size() + checksum_size;
}

Bytes without_checksum(Bytes from) {
  if (from.size() < checksum_size) throw Error("it is too short to have a checksum");
  const Bytes content = from.first(from.size() - checksum_size);
  std::uint32_t stored = 0;
  for (std::size_t i = 0; i < checksum_size; ++i) {
    stored |= std::to_integer<std::uint32_t>(from[content.size() + i]) << 8 * i;
  }
  const std::uint32_t sum = fletcher32(content);
  // HDF5 before 1.6.3 swapped the bytes of each half, and later versions accept that too.
  const std::uint32_t old_sum = (sum & 0x00ff00ff) << 8 | (sum >> 8 & 0x00ff00ff);
  if (stored != sum && stored != old_sum) throw Error("its fletcher32 checksum is wrong");
  return content;
}

std::size_t deflate_quickly(Bytes from, int level, Room to) {
  if (to.size() > UINT32_MAX) throw Error("a chunk is too large for gzip; use smaller chunks");
  thread_local const auto stream = std::make_unique<isal_zstream>();
  thread_local Buffer tables;
  isal_deflate_stateless_init(stream.get());
  stream->level = level;
  stream->level_buf_size = level == 1 ? ISAL_DEF_LVL1_DEFAULT : ISAL_DEF_LVL2_DEFAULT;
  stream->level_buf = reinterpret_cast<std::uint8_t*>(tables.reserve(stream->level_buf_size));
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(from.data()));
  stream->avail_in = static_cast<std::uint32_t>(from.size());
  stream->next_out = reinterpret_cast<std::uint8_t*>(to.data());
  stream->avail_out = static_cast<std::uint32_t>(to.size());
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw Error("cannot compress with gzip");
  return stream->total_out;
}

std::size_t gzip_encode(Bytes from, int level, Room to) {
  if (level < 0 || level > 9) throw Error("gzip's levels are 0 to 9");
  if (level >= 1 && level <= 4) return deflate_quickly(from, (level + 1) / 2, to);
  const auto make = [](int at) {
    return owned_state<libdeflate_free_compressor>(libdeflate_alloc_compressor(at));
  };
  thread_local int state_level = level;
  thread_local auto state = make(level);
  if (state_level != level) state = make(level);
  state_level = level;
  const std::size_t size =
      libdeflate_zlib_compress(state.get(), from.data(), from.size(), to.data(), to.size());
  if (size == 0) throw Error("cannot compress with gzip");
  return size;
}

std::size_t gzip_decode(Bytes from, Room to) {
  thread_local const auto state =
      owned_state<libdeflate_free_decompressor>(libdeflate_alloc_decompressor());
  std::size_t size = 0;
  const libdeflate_result result = libdeflate_zlib_decompress(state.get(), from.data(), from.size(),
                                                              to.data(), to.size(), &size);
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
  return zstd_size(
      ZSTD_compressCCtx(state.get(), to.data(), to.size(), from.data(), from.size(), level),
      "cannot compress with zstd");
}

std::size_t zstd_decode(Bytes from, Room to) {
  thread_local const auto state = owned_state<ZSTD_freeDCtx>(ZSTD_createDCtx());
  return zstd_size(ZSTD_decompressDCtx(state.get(), to.data(), to.size(), from.data(), from.size()),
                   "its zstd data is invalid");
}

std::size_t encode_stage(const Stage& stage, Bytes from, Room to) {
  if (stage.codec == Codec::gzip) return gzip_encode(from, stage.parameter, to);
  if (stage.codec == Codec::zstd) return zstd_encode(from, stage.parameter, to);
  if (stage.codec == Codec::fletcher32) return append_checksum(from, to);
  if (stage.codec == Codec::lzf) throw Error("cannot compress with lzf");
  shuffle(from, static_cast<std::size_t>(stage.parameter), to.data());
  return from.size();
}

[[noreturn]] void throw_wrong_size(std::size_t found, std::size_t wanted) {
  throw Error(fmt::format("it holds {} bytes, not {}", found, wanted));
}

std::size_t decode_stage(const Stage& stage, Bytes from, Room to) {
  if (stage.codec == Codec::gzip) return gzip_decode(from, to);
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
  if (stage.codec == Codec::gzip) return mebibyte;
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
  constexpr std::array names{"shuffle", "gzip", "zstd", "fletcher32", "lzf"};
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

void decode(std::span<const Stage> stages, std::span<const std::byte> stored,
            std::span<std::byte> chunk) {
  std::size_t turn = 1;  // the stored chunk may be in the first room
  for (std::size_t i = stages.size(); i-- > 0;) {
    if (stages[i].codec == Codec::fletcher32) {
      stored = without_checksum(stored);
      continue;
    }
    const std::size_t most = encoded_bound(stages.first(i), chunk.size());
    const Room room = i == 0 ? chunk : stage_room(turn++, most);
    stored = room.first(decode_stage(stages[i], stored, room));
  }
  if (stored.size() != chunk.size()) throw_wrong_size(stored.size(), chunk.size());
  if (stored.data() != chunk.data()) std::copy(stored.begin(), stored.end(), chunk.begin());
}

}  // namespace ndfn::io
