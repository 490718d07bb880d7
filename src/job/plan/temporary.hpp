// An array that one stage writes and later ones read.
#pragma once

#include "engine/task.hpp"
#include "io/records/raw.hpp"

namespace ndfn::job {

// No larger temporary is kept in memory, unless --memory has been set aside for it.
inline constexpr std::int64_t small_temporary_bytes = 1 << 20;

// Its storage is known from the start, so tiles can be planned for it before it takes any room.
class Temporary final : public Source {
 public:
  static std::shared_ptr<Temporary> in_memory(const io::RawArray& array);
  // In a temporary file, unless it is small.
  static std::shared_ptr<Temporary> anywhere(const io::RawArray& array);

  Temporary(const io::RawArray& array, bool is_in_memory);

  // Such as "a temporary file (8000000 bytes)".
  [[nodiscard]] std::string description() const;

  // It can be written once it is created.
  Sink& sink() { return writer_; }
  void create();

  // These create it and fill it. The second reads the source in one piece, and needs a temporary
  // in memory that has the source's own order.
  void copy(const Source& from, const engine::Settings& settings);
  void load(const Source& from);

  TileView read(const Box& box, Buffer& buffer) const override {
    return source_->read(box, buffer);
  }

 private:
  struct Writer final : Sink {
    using Sink::Sink;
    void write(const Box& box, const std::byte* data) override { sink->write(box, data); }

    std::unique_ptr<Sink> sink;
  };

  io::RawArray array_;
  Writer writer_;
  SourcePtr source_;
};

using TemporaryPtr = std::shared_ptr<Temporary>;

}  // namespace ndfn::job
