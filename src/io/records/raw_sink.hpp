// Writes an array to a file as plain elements.
#pragma once

#include "io/records/raw.hpp"

namespace ndfn::io {

// In native byte order, into space that is reserved from the start.
class RawSink final : public Sink {
 public:
  enum class Space { to_reserve, reserved };

  RawSink(FilePtr file, std::int64_t offset, const RawArray& array,
          Space space = Space::to_reserve);
  void write(const Box& box, const std::byte* data) override;

  [[nodiscard]] const File& file() const { return *file_; }
  [[nodiscard]] std::int64_t offset() const { return offset_; }

 private:
  FilePtr file_;
  std::int64_t offset_;
};

}  // namespace ndfn::io
