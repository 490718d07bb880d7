// Reads an array chunk by chunk. The threads that read decode at once, and share a cache.
#pragma once

#include <optional>

#include "io/chunks/codec.hpp"
#include "io/records/records.hpp"

namespace ndfn::io {

// Where a format keeps the chunks of one array. Several threads call it at once. A chunk is known
// by its extent, which is the part of the array that it covers. Decoded, each has the full shape of
// a chunk in C order, even at the array's edge.
class ChunkStore {
 public:
  struct Stored {
    std::span<const std::byte> bytes;  // until this thread's next call, as in stored_chunk_room()
    std::uint32_t skipped = 0;         // a bit for each stage that was not applied to it
  };

  ChunkStore() = default;
  ChunkStore(const ChunkStore&) = delete;
  ChunkStore& operator=(const ChunkStore&) = delete;
  virtual ~ChunkStore() = default;

  // Nothing if the chunk is absent, or only the store can decode it. An Error counts as damage to
  // it.
  [[nodiscard]] virtual std::optional<Stored> fetch(const Box& extent) const = 0;

  // Gives the decoded form of a chunk for which fetch() had nothing, such as the fill value.
  virtual void supply(const Box& extent, std::byte* chunk) const = 0;

  // Comes before each read. It throws if damage could hide one of the box's chunks.
  virtual void require_sound_index(const Box& /*box*/) const {}
};

// The grid has chunks, and its overhead is what supply() takes. There are at most 32 stages, in the
// order in which they were applied.
ReaderPtr chunk_reader(std::unique_ptr<const ChunkStore> store, RecordGrid grid,
                       std::vector<Stage> stages, std::int64_t cache_bytes);

}  // namespace ndfn::io
