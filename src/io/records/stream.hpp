// Bytes that come once and in order: from a pipe, or from a member of an archive.
#pragma once

#include "io/os/file.hpp"
#include "io/records/records.hpp"

namespace ndfn::io {

class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  // As File's.
  virtual void read(std::span<std::byte> bytes) = 0;
  virtual std::string read_text(std::size_t count) = 0;

  // After the array's last byte. Throws if what was read turns out to be damaged.
  virtual void verify() {}
};

using StreamPtr = std::unique_ptr<Stream>;

// Reads on from where the file stands. The first read_text() begins with what was `taken` before.
StreamPtr file_stream(FilePtr file, std::string taken = "");

// The stream stands at the first record.
SourcePtr stream_source(StreamPtr stream, RecordGrid grid, const Selection& selection, Order order);

}  // namespace ndfn::io
