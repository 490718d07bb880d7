// One number for each axis of an array: a shape, strides or a position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>

#ifdef __CUDACC__
#define NDFN_HOST_DEVICE __host__ __device__
#else
#define NDFN_HOST_DEVICE
#endif

namespace ndfn {

inline constexpr std::size_t max_rank = 32;

// It never allocates, so that views can be passed to a device by value.
class Dims {
 public:
  Dims() = default;
  NDFN_HOST_DEVICE Dims(std::initializer_list<std::int64_t> values) {
#ifdef __CUDA_ARCH__
    for (const std::int64_t value : values) values_[size_++] = value;
#else
    for (const std::int64_t value : values) push_back(value);
#endif
  }
  static Dims filled(std::size_t rank, std::int64_t value);

  [[nodiscard]] NDFN_HOST_DEVICE std::size_t size() const {
    return size_;
  }
  [[nodiscard]] NDFN_HOST_DEVICE bool empty() const {
    return size_ == 0;
  }
  NDFN_HOST_DEVICE std::int64_t operator[](std::size_t axis) const {
    return values_[axis];
  }
  NDFN_HOST_DEVICE std::int64_t& operator[](std::size_t axis) {
    return values_[axis];
  }
  [[nodiscard]] NDFN_HOST_DEVICE const std::int64_t* begin() const {
    return values_;
  }
  [[nodiscard]] NDFN_HOST_DEVICE const std::int64_t* end() const {
    return values_ + size_;
  }
  NDFN_HOST_DEVICE std::int64_t* begin() {
    return values_;
  }
  NDFN_HOST_DEVICE std::int64_t* end() {
    return values_ + size_;
  }

  // Throws past max_rank.
  void push_back(std::int64_t value);

  [[nodiscard]] Dims reversed() const;
  [[nodiscard]] NDFN_HOST_DEVICE Dims without_first() const {
    Dims rest;
    for (std::size_t axis = 1; axis < size_; ++axis) rest.values_[rest.size_++] = values_[axis];
    return rest;
  }

  bool operator==(const Dims& other) const;

 private:
  std::int64_t values_[max_rank] = {};
  std::size_t size_ = 0;
};

// As Python writes a tuple: (), (3,) or (3, 4).
std::string to_string(const Dims& dims);

// Throws if a length is negative, or if the size in bytes could overflow.
std::int64_t element_count(const Dims& shape);

// By NumPy's rules. Throws if the two do not fit.
Dims broadcast_shapes(const Dims& a, const Dims& b);

bool broadcasts_to(const Dims& shape, const Dims& target);

}  // namespace ndfn
