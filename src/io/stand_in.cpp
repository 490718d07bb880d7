// A file that holds other data is only ever written by the process that has its lock and can roll
// it back. A late write from another could land in the next transaction.
#include "io/stand_in.hpp"

#include <fcntl.h>
#include <sys/vfs.h>

#include <algorithm>
#include <optional>

#include "io/chunk_encoder.hpp"
#include "io/raw_sink.hpp"
#include "io/undo.hpp"

namespace ndfn::io {
namespace {

struct SinkDescription {
  Storage storage;
  Order order = Order::c;
  std::optional<ChunkEncoder> encoder{};
  std::int64_t offset = 0;
  bool must_sync = false;
};

// NFS, SMB and FUSE may write back a whole cached page, over a neighbour's part of it.
bool keeps_disjoint_writes(const File& file) {
  constexpr std::array<std::uint32_t, 9> kinds{
      0xef53,      // ext4
      0x58465342,  // XFS
      0x9123683e,  // Btrfs
      0x2fc12fc1,  // ZFS
      0x01021994,  // tmpfs
      0x794c7630,  // overlayfs
      0x0bd00bd0,  // Lustre
      0x47504653,  // GPFS
      0x00c36400,  // CephFS
  };
  struct statfs system {};
  return fstatfs(file.descriptor(), &system) == 0 &&
         std::count(kinds.begin(), kinds.end(), static_cast<std::uint32_t>(system.f_type)) > 0;
}

// It also removes the file on a signal, in case the leader was killed outright.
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

  [[nodiscard]] bool is_stand_in() const override { return true; }

  void write(const Box& /*box*/, const std::byte* /*data*/) override {
    throw std::logic_error("a stand-in cannot write");
  }

  [[nodiscard]] Parcel pack(const Box& box, const std::byte* data) const override {
    return encoder_ ? encoder_->encode(box, data) : Sink::pack(box, data);
  }

 private:
  std::optional<ChunkEncoder> encoder_;
};

}  // namespace

void describe(const Sink& sink, Parcel& description) {
  SinkDescription facts{sink.storage(), sink.order()};
  std::string path;
  if (const auto* encoding = dynamic_cast<const EncodingSink*>(&sink))
    facts.encoder = encoding->encoder();
  if (const auto* raw = dynamic_cast<const RawSink*>(&sink)) {
    facts.offset = raw->offset();
    facts.must_sync = raw->file().sharing.must_sync;
    path = raw->file().sharing.path;
  }
  description.put(facts);
  description.put_text(path);
}

std::unique_ptr<Sink> stand_in_for(Unpacker& description) {
  const auto facts = description.take<SinkDescription>();
  const std::string path(description.take_text());
  // The leader's folder may be on its own node.
  if (const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC); descriptor >= 0) {
    const auto file = std::make_shared<File>(descriptor);
    if (keeps_disjoint_writes(*file)) return std::make_unique<DirectSink>(facts, file, path);
  }
  return std::make_unique<PackingSink>(facts);
}

}  // namespace ndfn::io
