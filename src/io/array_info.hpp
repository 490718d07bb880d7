// What a file says of one of its arrays.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/attribute.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

struct ArrayInfo {
  std::optional<std::string> name;        // none if the format holds only one array
  std::optional<std::string> other_name;  // by which an operand may also call it
  std::string type;                       // NumPy's name, or what it is instead of a number
  std::size_t element_size = 0;
  bool big_endian = false;
  std::optional<std::string> unreadable;  // why it cannot be an operand
  Dims shape;
  Order order = Order::c;
  Dims chunks;
  std::vector<std::string> filters;
  std::vector<std::string> dimensions;  // empty, or a name or "" for each axis
  std::vector<Attribute> attributes;
  std::vector<std::string> fields;
  bool is_only_dimension = false;  // whether it stands for a dimension that has no coordinates
  bool opened = true;              // if not, only the name and the cause are known

  static ArrayInfo unopened(std::string cause) {
    ArrayInfo info;
    info.type = "unknown";
    info.unreadable = std::move(cause);
    info.opened = false;
    return info;
  }
};

// The name of a field of the records, then of a field of that field, and so on.
using FieldPath = std::span<const std::string>;

// As NumPy counts them.
inline Dims byte_strides(const Dims& shape, Order order, std::size_t element_size) {
  Dims strides = Layout::contiguous(shape, order).strides;
  for (std::int64_t& stride : strides) {
    stride = static_cast<std::int64_t>(static_cast<std::uint64_t>(stride) * element_size);
  }
  return strides;
}

}  // namespace ndfn::io
