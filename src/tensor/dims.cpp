#include "ndfn/dims.hpp"

#include <algorithm>

#include "ndfn/error.hpp"
#include "tensor/words.hpp"

namespace ndfn {

Dims Dims::filled(std::size_t rank, std::int64_t value) {
  Dims dims;
  while (dims.size() < rank) dims.push_back(value);
  return dims;
}

void Dims::push_back(std::int64_t value) {
  if (size_ == max_rank) throw Error("the rank is over the limit of " + std::to_string(max_rank));
  values_[size_++] = value;
}

Dims Dims::reversed() const {
  Dims result = *this;
  std::reverse(result.begin(), result.end());
  return result;
}

bool Dims::operator==(const Dims& other) const {
  return std::equal(begin(), end(), other.begin(), other.end());
}

std::string to_string(const Dims& dims) {
  std::string text = "(";
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    if (axis > 0) text += ", ";
    text += std::to_string(dims[axis]);
  }
  return text + (dims.size() == 1 ? ",)" : ")");
}

std::int64_t element_count(const Dims& shape) {
  // Zero lengths count as one here, since strides are products of the others.
  constexpr auto element_size = static_cast<std::int64_t>(largest_element_size);
  std::int64_t bytes = element_size;
  bool empty = false;
  for (const std::int64_t length : shape) {
    if (length < 0) throw Error("the shape " + to_string(shape) + " has a negative length");
    empty = empty || length == 0;
    if (__builtin_mul_overflow(bytes, std::max<std::int64_t>(length, 1), &bytes)) {
      throw Error("the size of the shape " + to_string(shape) + " overflows");
    }
  }
  return empty ? 0 : bytes / element_size;
}

Dims broadcast_shapes(const Dims& a, const Dims& b) {
  Dims result = a.size() >= b.size() ? a : b;
  const Dims& shorter = a.size() >= b.size() ? b : a;
  for (std::size_t axis = 0; axis < shorter.size(); ++axis) {
    std::int64_t& length = result[result.size() - shorter.size() + axis];
    if (length == 1) length = shorter[axis];
  }
  if (!broadcasts_to(shorter, result)) {
    throw Error("the shapes " + to_string(a) + " and " + to_string(b) + " do not broadcast");
  }
  return result;
}

bool broadcasts_to(const Dims& shape, const Dims& target) {
  return shape.size() <= target.size() &&
         std::equal(shape.begin(), shape.end(), target.end() - shape.size(),
                    [](std::int64_t from, std::int64_t to) { return from == 1 || from == to; });
}

}  // namespace ndfn
