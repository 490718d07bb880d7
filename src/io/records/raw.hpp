// Arrays that lie in a file as plain elements, one after another.
#pragma once

#include "io/os/file.hpp"
#include "io/records/records.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

struct RawArray {
  DType dtype = DType::float64;
  Dims shape;
  Order order = Order::c;
  bool swapped = false;  // stored in the other byte order

  [[nodiscard]] std::int64_t bytes() const {
    return element_count(shape) * static_cast<std::int64_t>(size_of(dtype));
  }
};

// Throws if the grid needs more than the bytes that are present.
void require_whole(const RecordGrid& grid, std::int64_t present);

// These read by offset. The file need not hold the array until then. If other data lies between the
// positions of the first axis, `first_stride` is how many records apart they are.
ReaderPtr raw_reader(FilePtr file, std::int64_t offset, const RecordGrid& grid,
                     std::int64_t first_stride = 0);
SourcePtr raw_source(FilePtr file, std::int64_t offset, const RawArray& array);

}  // namespace ndfn::io
