#include "io/records/raw_sink.hpp"

#include "io/records/placement.hpp"

namespace ndfn::io {

RawSink::RawSink(FilePtr file, std::int64_t offset, const RawArray& array, Space space)
    : Sink(array.dtype, array.shape, array.order, false), file_(std::move(file)), offset_(offset) {
  if (space == Space::to_reserve) file_->reserve(offset_, array.bytes());
}

void RawSink::write(const Box& box, const std::byte* data) {
  const Placement place(box, storage().layout, order());
  const std::size_t last = place.counts.size() - 1;
  const bool has_runs = place.strides[last] == 1;
  const auto size = static_cast<std::int64_t>(size_of(storage().dtype));
  const auto run_bytes = static_cast<std::size_t>((has_runs ? place.counts[last] : 1) * size);
  place.for_outer(has_runs ? last : last + 1, [&](std::int64_t start) {
    file_->write_at(offset_ + start * size, {data, run_bytes});
    data += run_bytes;
  });
}

}  // namespace ndfn::io
