#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace ndfn::math {

template <class T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), alignment)); }
  void deallocate(T* memory, std::size_t /*n*/) { ::operator delete(memory, alignment); }
  bool operator==(const CacheLineAllocator&) const = default;
};

// Doubles aligned so that no vector straddles two cache lines.
using BlockBuffer = std::vector<double, CacheLineAllocator<double>>;

}  // namespace ndfn::math
