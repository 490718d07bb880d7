// What a file says of one of its arrays.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/cf/grid.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

struct ArrayInfo {
  std::optional<std::string> name;  // an NPY file's array has none
  std::string type;                 // NumPy's name, or what it is instead of a number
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
  bool opened = true;  // if not, only the name and the cause are known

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

struct OpenOptions {
  std::int64_t cache_bytes = 16 << 20;  // for decoded chunks that a read uses only in part
  bool raw = false;                     // no netCDF unpacking, and no missing values
};

struct OpenArray {
  SourcePtr source;
  std::optional<std::string> caveat{};     // why its stored values may not be what the user means
  std::vector<std::size_t> field_ranks{};  // how many trailing axes each field of the path added
  Grid grid{};
  bool has_missing = false;     // whether elements may have the mark of a missing one
  bool holds_integers = false;  // even though the source gives them as float64
  bool holds_float16 = false;   // even though it gives them as float32
  std::string units{};
};

// As NumPy counts them.
inline Dims byte_strides(const Dims& shape, Order order, std::size_t element_size) {
  Dims strides = Layout::contiguous(shape, order).strides;
  for (std::int64_t& stride : strides) {
    stride = static_cast<std::int64_t>(static_cast<std::uint64_t>(stride) * element_size);
  }
  return strides;
}

}  // namespace ndfn::io
