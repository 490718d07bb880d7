// Arrays that lie in a file as plain elements: NPY data, contiguous HDF5 datasets and spools.
#pragma once

#include "io/file.hpp"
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

// Throws if the file is too short to hold the array.
SourcePtr raw_source(FilePtr file, std::int64_t offset, const RawArray& array);

// Reads on from where the pipe stands.
SourcePtr pipe_source(FilePtr pipe, const RawArray& array);

}  // namespace ndfn::io
