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

// Writes native byte order, into space that it reserves at once.
class RawSink : public Sink {
 public:
  RawSink(FilePtr file, std::int64_t offset, const RawArray& array);
  void write(const Box& box, const std::byte* data) override;

  // To be read once everything is written.
  [[nodiscard]] SourcePtr source() const;

 private:
  FilePtr file_;
  std::int64_t offset_;
  RawArray array_;
};

}  // namespace ndfn::io
