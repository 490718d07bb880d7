#include "tensor/buffer.hpp"

#include <sys/mman.h>

#include <limits>
#include <new>

namespace ndfn {
namespace {

constexpr std::align_val_t buffer_alignment{64};

// A buffer of this size is mapped, so that releasing it returns its pages. malloc would keep them
// in the arena of one thread, and many threads would then pass the bound on memory together. The
// sanitizers check the bounds only of what they allocate.
#ifdef NDFN_SANITIZE
constexpr std::size_t least_mapped_bytes = std::numeric_limits<std::size_t>::max();
#else
constexpr std::size_t least_mapped_bytes = std::size_t{768} << 10;
#endif

void* allocate_buffer(std::size_t bytes) {
  if (bytes < least_mapped_bytes) return ::operator new(bytes, buffer_alignment);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return memory;
}

}  // namespace

void Buffer::Release::operator()(std::byte* memory) const {
  if (bytes < least_mapped_bytes) {
    ::operator delete(memory, buffer_alignment);
  } else {
    munmap(memory, bytes);
  }
}

void Buffer::grow(std::size_t bytes) {
  memory_.reset();
  memory_ = {static_cast<std::byte*>(allocate_buffer(bytes)), Release{bytes}};
}

}  // namespace ndfn
