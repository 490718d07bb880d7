#pragma once

#include <cstddef>
#include <memory>

namespace ndfn {

// Reusable memory that only grows, aligned for any vector. Growing discards its content.
class Buffer {
 public:
  std::byte* reserve(std::size_t bytes) {
    if (bytes > capacity()) grow(bytes);
    return memory_.get();
  }

 private:
  struct Release {
    std::size_t bytes;
    void operator()(std::byte* memory) const;
  };

  [[nodiscard]] std::size_t capacity() const { return memory_ ? memory_.get_deleter().bytes : 0; }
  void grow(std::size_t bytes);

  std::unique_ptr<std::byte, Release> memory_{nullptr, Release{0}};
};

}  // namespace ndfn
