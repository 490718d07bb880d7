// Finding and decoding the chunks of an array.
#pragma once

#include "io/chunks/cache.hpp"
#include "io/zarr/metadata.hpp"
#include "io/zarr/store.hpp"

namespace ndfn::io::zarr {

struct ArrayPlace {
  StorePtr store;
  std::string key;
  std::string metadata_key;
  std::shared_ptr<const Metadata> metadata;
};

// Any thread may use it. A chunk is known by its number along each of the array's axes.
class ChunkFinder {
 public:
  // No chunk is decoded to more than `plain_bytes`.
  ChunkFinder(ArrayPlace array, std::size_t plain_bytes);

  [[nodiscard]] const Metadata& metadata() const { return *array_.metadata; }

  // Undoes the pipeline's stages, and returns how much of `room` that fills. Nothing if the chunk
  // is absent.
  [[nodiscard]] std::optional<std::size_t> decode(const Dims& chunk,
                                                  std::span<std::byte> room) const;

 private:
  struct Part {
    std::int64_t offset;
    std::int64_t size;
  };

  [[nodiscard]] std::optional<Part> part_of_shard(const Store::Value& shard, std::int64_t number,
                                                  const Dims& inner) const;

  ArrayPlace array_;
  std::size_t plain_bytes_;
  Dims per_file_;  // chunks along each axis
  std::int64_t index_bytes_ = 0;
  mutable std::optional<ChunkCache> indexes_;
};

// For an array of numbers.
SourcePtr array_source(const ArrayPlace& array, std::int64_t cache_bytes);

}  // namespace ndfn::io::zarr
