// A tensor's elements, without its shape.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "ndfn/dtype.hpp"

namespace ndfn {

// Unlike std::vector it holds bool as bytes, and can start without values. A copy is deep.
template <Element T>
class Elements {
 public:
  Elements() = default;
  explicit Elements(std::size_t count) : values_(new T[count]), size_(count) {}

  Elements(const Elements& other) : Elements(other.size()) {
    std::copy(other.begin(), other.end(), begin());
  }
  Elements(Elements&& other) noexcept
      : values_(std::move(other.values_)), size_(std::exchange(other.size_, 0)) {}
  Elements& operator=(Elements other) noexcept {
    std::swap(values_, other.values_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Elements() = default;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() { return values_.get(); }
  [[nodiscard]] const T* data() const { return values_.get(); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* end() const { return data() + size_; }
  T& operator[](std::size_t i) { return values_[i]; }
  const T& operator[](std::size_t i) const { return values_[i]; }

  // Keeps the leading elements, and makes any new ones zero.
  void resize(std::size_t count) {
    Elements resized(count);
    std::fill(std::copy_n(begin(), std::min(size_, count), resized.begin()), resized.end(), T{});
    *this = std::move(resized);
  }

 private:
  std::unique_ptr<T[]> values_;
  std::size_t size_ = 0;
};

}  // namespace ndfn
