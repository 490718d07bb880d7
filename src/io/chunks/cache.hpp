// Decoded chunks that reads use only in part, shared by all threads.
#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <unordered_map>

#include "tensor/tile.hpp"

namespace ndfn::io {

class ChunkCache {
 public:
  // It always has room for one chunk.
  ChunkCache(std::int64_t cache_bytes, std::int64_t chunk_bytes);

  // `load` fills a chunk that is not there, while other threads that want it wait. `share` is the
  // part of the chunk that the caller will use: one that is used up is the first to be dropped.
  std::shared_ptr<const std::byte> get(std::int64_t index, double share,
                                       const std::function<void(std::byte*)>& load);

 private:
  struct Entry {
    std::int64_t index = 0;
    double used = 0;
    std::mutex loading;
    const std::byte* data = nullptr;  // once it is loaded
    Buffer memory;
  };
  using Queue = std::list<std::shared_ptr<Entry>>;

  static void empty_out(std::shared_ptr<Entry>& entry);
  std::shared_ptr<Entry> entry_for(std::int64_t index, double share);

  std::size_t chunk_bytes_;
  std::size_t capacity_;
  std::mutex mutex_;
  Queue queue_;  // the next to be dropped is first
  std::unordered_map<std::int64_t, Queue::iterator> places_;
};

}  // namespace ndfn::io
