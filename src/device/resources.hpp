// A device's memory and streams, which release themselves.
#pragma once

#include <memory>

#include "device/driver.hpp"
#include "ndfn/device.hpp"

namespace ndfn::device {

// Makes it this thread's device. Throws, with the cause, if it cannot be used.
void select(Device device);

// Returns once the bytes are there.
void copy_now(Device device, void* to, const void* from, std::size_t bytes);

// On the selected device. It only grows, which discards its content, so nothing queued may use it
// then.
class Memory {
 public:
  explicit Memory(Side side = Side::device) : memory_(nullptr, {side}) {}

  template <class T = std::byte>
  T* reserve(std::size_t count) {
    if (count * sizeof(T) > capacity_) grow(count * sizeof(T));
    return static_cast<T*>(memory_.get());
  }

 private:
  struct Release {
    Side side;
    void operator()(void* memory) const { driver().release(side, memory); }
  };

  void grow(std::size_t bytes);

  std::unique_ptr<void, Release> memory_;
  std::size_t capacity_ = 0;
};

// Destroying it waits for its work, so it should follow the memory that this uses.
class Stream {
 public:
  explicit Stream(Device device);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { driver().destroy_stream(queue_.stream); }

  [[nodiscard]] const Queue& queue() const { return queue_; }

  template <class T>
  void copy(T* to, const T* from, std::size_t count) const {
    if (count > 0) driver().copy(queue_.stream, to, from, count * sizeof(T));
  }
  template <class T>
  void zero(T* object) const {
    driver().zero(queue_.stream, object, sizeof(T));
  }
  void wait() const { driver().wait(queue_.stream); }

 private:
  Queue queue_;
};

}  // namespace ndfn::device
