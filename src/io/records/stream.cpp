#include "io/records/stream.hpp"

#include <algorithm>
#include <utility>

#include "io/records/raw.hpp"

namespace ndfn::io {
namespace {

class FileStream final : public Stream {
 public:
  FileStream(FilePtr file, std::string taken) : file_(std::move(file)), taken_(std::move(taken)) {}

  void read(std::span<std::byte> bytes) override { file_->read(bytes); }
  std::string read_text(std::size_t count) override {
    const std::string first = std::exchange(taken_, {});
    return first + file_->read_text(count - first.size());
  }

 private:
  FilePtr file_;
  std::string taken_;
};

class StreamReader final : public RecordReader {
 public:
  StreamReader(StreamPtr stream, const RecordGrid& grid)
      : RecordReader(grid), stream_(std::move(stream)), left_(grid.bytes_in(grid.shape)) {}

  void read(const Box& box, std::byte* to) const override {
    const std::int64_t bytes = grid().bytes_in(box.count);
    stream_->read({to, static_cast<std::size_t>(bytes)});
    left_ -= bytes;
    if (left_ == 0) stream_->verify();
  }

 private:
  StreamPtr stream_;
  mutable std::int64_t left_;
};

FilePtr copied_to_disk(Stream& stream, std::int64_t bytes) {
  constexpr std::int64_t batch = 256 << 10;
  FilePtr copy = File::temporary();
  copy->require_space(bytes);
  Buffer buffer;
  for (; bytes > 0; bytes -= batch) {
    const std::span piece(buffer.reserve(batch), static_cast<std::size_t>(std::min(bytes, batch)));
    stream.read(piece);
    copy->write(piece);
  }
  stream.verify();
  return copy;
}

}  // namespace

StreamPtr file_stream(FilePtr file, std::string taken) {
  return std::make_unique<FileStream>(std::move(file), std::move(taken));
}

SourcePtr stream_source(StreamPtr stream, RecordGrid grid, const Selection& selection,
                        Order order) {
  // Tiles can end inside a sub-array, or cross its order, and so need a record more than once.
  if (!selection.shape.empty()) {
    const FilePtr copy = copied_to_disk(*stream, grid.bytes_in(grid.shape));
    return record_source(raw_reader(copy, 0, grid), selection, order);
  }
  grid.sequential = true;
  return record_source(std::make_unique<StreamReader>(std::move(stream), grid), selection, order);
}

}  // namespace ndfn::io
