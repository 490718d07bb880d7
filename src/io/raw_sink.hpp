// Writes an array to a file as plain elements.
#pragma once

#include "io/raw.hpp"

namespace ndfn::io {

// In native byte order, into space that it reserves at once.
class RawSink final : public Sink {
 public:
  RawSink(FilePtr file, std::int64_t offset, const RawArray& array);
  void write(const Box& box, const std::byte* data) override;

 private:
  FilePtr file_;
  std::int64_t offset_;
};

// The same, after an NPY header that it writes to the empty file.
std::unique_ptr<Sink> npy_sink(const FilePtr& file, const RawArray& array);

}  // namespace ndfn::io
