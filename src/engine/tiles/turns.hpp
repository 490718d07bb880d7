#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace ndfn::engine {

// Lets threads use a pipe one at a time, in the order of their tiles. Tiles are handed out in
// rising order, so the thread whose turn it is never waits for a later one.
class Turns {
 public:
  // Thrown to a waiting thread once another has failed.
  struct Abandoned {};

  template <class Action>
  void take(std::int64_t tile, Action action) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return next_ == tile || abandoned_; });
    if (abandoned_) throw Abandoned{};
    lock.unlock();
    action();
    lock.lock();
    ++next_;
    changed_.notify_all();
  }

  // While no thread uses it.
  void start_at(std::int64_t tile) { next_ = tile; }

  void abandon() {
    const std::lock_guard lock(mutex_);
    abandoned_ = true;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::int64_t next_ = 0;
  bool abandoned_ = false;
};

}  // namespace ndfn::engine
