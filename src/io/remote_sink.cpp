// A file that holds other data is only ever written by the process that has its lock and can roll
// it back. A late write from another could land in the next transaction.
#include "io/remote_sink.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <optional>

#include "io/chunks/chunk_files.hpp"
#include "io/os/undo.hpp"
#include "io/records/raw_sink.hpp"

namespace ndfn::io {
namespace {

struct SinkDescription {
  Storage storage;
  Order order = Order::c;
  std::optional<ChunkEncoder> encoder{};
  std::int64_t offset = 0;
  bool must_sync = false;
  std::optional<ChunkFileOptions> chunk_files{};
};

// It also removes the file on a signal, in case the root rank was killed outright.
class DirectSink final : public Sink {
 public:
  DirectSink(const SinkDescription& sink, const FilePtr& file, const std::string& path)
      : Sink(sink.storage, sink.order),
        raw_(file, sink.offset, {sink.storage.dtype, sink.storage.shape(), sink.order},
             RawSink::Space::reserved),
        must_sync_(sink.must_sync),
        undo_(path) {}

  void write(const Box& box, const std::byte* data) override { raw_.write(box, data); }
  void finish() override { raw_.file().confirm_writes(must_sync_); }

 private:
  RawSink raw_;
  bool must_sync_;
  Undo undo_;
};

class PackingSink final : public Sink {
 public:
  explicit PackingSink(const SinkDescription& sink)
      : Sink(sink.storage, sink.order), encoder_(sink.encoder) {}

  [[nodiscard]] bool is_remote() const override { return true; }

  void write(const Box& /*box*/, const std::byte* /*data*/) override {
    throw std::logic_error("a remote sink cannot write");
  }

  [[nodiscard]] Message pack(const Box& box, const std::byte* data) const override {
    return encoder_ ? encoder_->encode(box, data) : Sink::pack(box, data);
  }

 private:
  std::optional<ChunkEncoder> encoder_;
};

}  // namespace

void describe(const Sink& sink, Message& description) {
  SinkDescription facts{sink.storage(), sink.order()};
  std::string path;
  if (const auto* encoding = dynamic_cast<const EncodingSink*>(&sink))
    facts.encoder = encoding->encoder();
  if (const auto* raw = dynamic_cast<const RawSink*>(&sink)) {
    facts.offset = raw->offset();
    facts.must_sync = raw->file().sharing.must_sync;
    path = raw->file().sharing.path;
  }
  if (const auto* files = dynamic_cast<const ChunkFileSink*>(&sink)) {
    facts.chunk_files = files->options();
    path = files->folder();
  }
  description.put(facts);
  description.put_text(path);
}

std::unique_ptr<Sink> remote_sink_for(MessageReader& description) {
  const auto facts = description.take<SinkDescription>();
  const std::string path(description.take_text());
  // The root rank's folder may be on its own node.
  if (facts.chunk_files && access(path.c_str(), W_OK) == 0) {
    return std::make_unique<ChunkFileSink>(path, facts.storage.shape(), facts.encoder.value(),
                                           *facts.chunk_files);
  }
  if (const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC); descriptor >= 0) {
    const auto file = std::make_shared<File>(descriptor);
    if (file->file_system() != FileSystem::other)
      return std::make_unique<DirectSink>(facts, file, path);
  }
  return std::make_unique<PackingSink>(facts);
}

}  // namespace ndfn::io
