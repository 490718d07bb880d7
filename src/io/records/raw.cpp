#include "io/records/raw.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/records/boxes.hpp"
#include "io/records/placement.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io {
namespace {

// Skipping less than a page saves the disk nothing, and costs a call.
constexpr std::int64_t bridged_gap = 4096;
constexpr std::int64_t bridge_buffer_bytes = 256 << 10;

class RawReader final : public RecordReader {
 public:
  RawReader(FilePtr file, std::int64_t offset, const RecordGrid& grid, std::int64_t first_stride)
      : RecordReader(grid),
        file_(std::move(file)),
        offset_(offset),
        size_(static_cast<std::int64_t>(grid.record_size)),
        layout_(Layout::contiguous(grid.shape)) {
    if (first_stride != 0) layout_.strides[0] = first_stride;
  }

  void read(const Box& box, std::byte* to) const override {
    const Placement place(box, layout_, Order::c);
    // The axes from `dense` on are taken in one piece, which spans `span` elements.
    std::size_t dense = place.counts.size();
    std::int64_t span = 1;
    if (place.strides[dense - 1] == 1) span = place.counts[--dense];
    const auto bridges = [&](std::size_t axis) {
      return (place.strides[axis] - span) * size_ <= bridged_gap &&
             place.strides[axis] * size_ <= bridge_buffer_bytes / 2;
    };
    if (dense == 0 || !bridges(dense - 1)) {
      std::byte* next = to;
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
    read_bridged(place, dense, span, to);
  }

 private:
  // Reads several steps along `axis` at a time, with what lies between them. One step spans `span`
  // elements.
  void read_bridged(const Placement& place, std::size_t axis, std::int64_t span,
                    std::byte* to) const {
    const std::int64_t steps = place.counts[axis];
    const std::int64_t stride = place.strides[axis];
    const std::int64_t batch = std::min(steps, bridge_buffer_bytes / (stride * size_));
    Dims shape;
    thread_local Buffer bridge;
    std::byte* spanned = bridge.reserve(bridge_buffer_bytes);
    Dims strides;
    for (std::size_t i = axis; i < place.counts.size(); ++i) {
      shape.push_back(place.counts[i]);
      strides.push_back(place.strides[i] * size_);
    }
    const Dims packed = byte_strides(shape, Order::c, grid().record_size);
    place.for_outer(axis, [&](std::int64_t start) {
      for (std::int64_t step = 0; step < steps; step += batch) {
        shape[0] = std::min(batch, steps - step);
        read_span(start + step * stride, (shape[0] - 1) * stride + span, spanned);
        copy_records(spanned, strides, to, packed, shape, grid().record_size);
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
  Layout layout_;
};

}  // namespace

void require_whole(const RecordGrid& grid, std::int64_t present) {
  if (const std::int64_t needed = grid.bytes_in(grid.shape); present < needed) {
    throw Error(fmt::format("the file is cut short: its array needs {} bytes, and {} are there",
                            needed, std::max<std::int64_t>(present, 0)));
  }
}

ReaderPtr raw_reader(FilePtr file, std::int64_t offset, const RecordGrid& grid,
                     std::int64_t first_stride) {
  return std::make_unique<RawReader>(std::move(file), offset, grid, first_stride);
}

SourcePtr raw_source(FilePtr file, std::int64_t offset, const RawArray& array) {
  const auto grid = RecordGrid::of(array.shape, array.order, size_of(array.dtype));
  return record_source(raw_reader(std::move(file), offset, grid), {{array.dtype, array.swapped}},
                       array.order);
}

}  // namespace ndfn::io
