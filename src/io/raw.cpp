#include "io/raw.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/placement.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io {
namespace {

// Skipping less than a page saves the disk nothing, and costs a call.
constexpr std::int64_t bridged_gap = 4096;
constexpr std::int64_t bridge_buffer_bytes = 256 << 10;

Storage storage_of(const RawArray& array, bool sequential) {
  return {array.dtype, Layout::contiguous(array.shape, array.order), {}, sequential};
}

// The part of reading that files and pipes share.
class PlainSource : public Source {
 public:
  PlainSource(const RawArray& array, bool sequential)
      : Source(storage_of(array, sequential)), array_(array) {}

  TileView read(const Box& box, Buffer& buffer) const final {
    const auto count = static_cast<std::size_t>(element_count(box.count));
    std::byte* data = buffer.reserve(count * size_of(dtype()));
    fetch(Placement(box, storage().layout, array_.order), {data, count * size_of(dtype())});
    if (array_.swapped) swap_bytes(data, count, size_of(dtype()));
    return {data, Layout::contiguous(box.count, array_.order).strides};
  }

 private:
  virtual void fetch(const Placement& place, std::span<std::byte> to) const = 0;

  RawArray array_;
};

class PipeSource final : public PlainSource {
 public:
  PipeSource(FilePtr pipe, const RawArray& array)
      : PlainSource(array, true), pipe_(std::move(pipe)) {}

 private:
  void fetch(const Placement& /*place*/, std::span<std::byte> to) const override {
    pipe_->read(to);
  }

  FilePtr pipe_;
};

class RawSource final : public PlainSource {
 public:
  RawSource(FilePtr file, std::int64_t offset, const RawArray& array)
      : PlainSource(array, false),
        file_(std::move(file)),
        offset_(offset),
        size_(static_cast<std::int64_t>(size_of(array.dtype))) {}

 private:
  void fetch(const Placement& place, std::span<std::byte> to) const override {
    // The axes from `dense` on are taken in one piece, which spans `span` elements.
    std::size_t dense = place.counts.size();
    std::int64_t span = 1;
    if (place.strides[dense - 1] == 1) span = place.counts[--dense];
    const auto bridges = [&](std::size_t axis) {
      return (place.strides[axis] - span) * size_ <= bridged_gap &&
             place.strides[axis] * size_ <= bridge_buffer_bytes / 2;
    };
    if (dense == 0 || !bridges(dense - 1)) {
      std::byte* next = to.data();
      place.for_outer(dense, [&](std::int64_t start) { next += read_span(start, span, next); });
      return;
    }
    for (--dense; dense > 0; --dense) {
      const std::int64_t inner_span = span;
      span += (place.counts[dense] - 1) * place.strides[dense];
      if (bridges(dense - 1)) continue;
      span = inner_span;
      break;
    }
    read_bridged(place, dense, span, to.data());
  }

  // Reads several steps along `axis` at a time, gaps and all. One step spans `span` elements.
  void read_bridged(const Placement& place, std::size_t axis, std::int64_t span,
                    std::byte* to) const {
    const std::int64_t steps = place.counts[axis];
    const std::int64_t stride = place.strides[axis];
    const std::int64_t batch = std::min(steps, bridge_buffer_bytes / (stride * size_));
    Dims shape;
    thread_local Buffer bridge;
    std::byte* spanned = bridge.reserve(bridge_buffer_bytes);
    TileView view{spanned, {}};
    for (std::size_t i = axis; i < place.counts.size(); ++i) {
      shape.push_back(place.counts[i]);
      view.strides.push_back(place.strides[i]);
    }
    place.for_outer(axis, [&](std::int64_t start) {
      for (std::int64_t step = 0; step < steps; step += batch) {
        shape[0] = std::min(batch, steps - step);
        read_span(start + step * stride, (shape[0] - 1) * stride + span, spanned);
        pack_elements(view, shape, size_of(dtype()), Order::c, to);
        to += element_count(shape) * size_;
      }
    });
  }

  std::size_t read_span(std::int64_t first, std::int64_t count, std::byte* to) const {
    const auto bytes = static_cast<std::size_t>(count * size_);
    file_->read_at(offset_ + first * size_, {to, bytes});
    return bytes;
  }

  FilePtr file_;
  std::int64_t offset_;
  std::int64_t size_;
};

}  // namespace

SourcePtr raw_source(FilePtr file, std::int64_t offset, const RawArray& array) {
  if (const std::int64_t present = file->size() - offset; present < array.bytes()) {
    throw Error(fmt::format("the file is cut short: its array needs {} bytes, and {} are there",
                            array.bytes(), std::max<std::int64_t>(present, 0)));
  }
  return std::make_shared<RawSource>(std::move(file), offset, array);
}

SourcePtr pipe_source(FilePtr pipe, const RawArray& array) {
  return std::make_shared<PipeSource>(std::move(pipe), array);
}

}  // namespace ndfn::io
