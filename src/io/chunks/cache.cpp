#include "io/chunks/cache.hpp"

#include <algorithm>
#include <atomic>

namespace ndfn::io {
namespace {

// An entry's own size with its nodes and alignment, which outweighs a tiny chunk.
constexpr std::int64_t cache_entry_bytes = 320;

}  // namespace

ChunkCache::ChunkCache(std::int64_t cache_bytes, std::int64_t chunk_bytes)
    : chunk_bytes_(static_cast<std::size_t>(chunk_bytes)),
      capacity_(static_cast<std::size_t>(
          std::max<std::int64_t>(cache_bytes / std::max(chunk_bytes, cache_entry_bytes), 1))) {}

std::shared_ptr<const std::byte> ChunkCache::get(std::int64_t index, double share,
                                                 const std::function<void(std::byte*)>& load) {
  const std::shared_ptr<Entry> entry = entry_for(index, share);
  const std::lock_guard lock(entry->loading);
  if (entry->data == nullptr) {
    std::byte* data = entry->memory.reserve(chunk_bytes_);
    load(data);
    entry->data = data;
  }
  return {entry, entry->data};
}

// Its memory is used again unless a thread still holds it, since large blocks that one thread
// allocates and another frees pile up in the allocator.
void ChunkCache::empty_out(std::shared_ptr<Entry>& entry) {
  if (entry.use_count() > 1) entry = std::make_shared<Entry>();
  std::atomic_thread_fence(std::memory_order_acquire);  // use_count is a relaxed load
  entry->used = 0;
  entry->data = nullptr;
}

std::shared_ptr<ChunkCache::Entry> ChunkCache::entry_for(std::int64_t index, double share) {
  constexpr double all_but_rounding = 1 - 0x1p-40;
  const std::lock_guard lock(mutex_);
  if (!places_.contains(index)) {
    if (queue_.size() < capacity_) {
      queue_.push_back(std::make_shared<Entry>());
    } else {
      places_.erase(queue_.front()->index);
      queue_.splice(queue_.end(), queue_, queue_.begin());
      empty_out(queue_.back());
    }
    queue_.back()->index = index;
    places_[index] = std::prev(queue_.end());
  }
  const auto place = places_.at(index);
  Entry& entry = **place;
  entry.used += share;
  const bool used_up = entry.used >= all_but_rounding;
  if (used_up) entry.used = 0;  // a broadcast may go over it again
  queue_.splice(used_up ? queue_.begin() : queue_.end(), queue_, place);
  return *place;
}

}  // namespace ndfn::io
