#include "io/records/boxes.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace ndfn::io {
namespace {

// Halves `part` until it is small enough, and leaves it and `at` as they were.
void halve_box(Box& part, Dims& at, const Dims& chunks, std::int64_t most_chunks,
               const std::function<void(const Box&, const Dims&)>& visit) {
  std::int64_t touched = 1;
  std::size_t split = 0;
  std::int64_t border = 0;
  for (std::size_t axis = chunks.size(); axis-- > 0;) {
    const std::int64_t last = part.start[axis] + (part.count[axis] - 1) * part.step[axis];
    const std::int64_t first_chunk = part.start[axis] / chunks[axis];
    const std::int64_t spanned = last / chunks[axis] - first_chunk + 1;
    if (spanned == 1) continue;
    touched *= std::min(spanned, part.count[axis]);
    split = axis;
    border = (first_chunk + spanned / 2) * chunks[axis];
  }
  if (touched <= most_chunks) return visit(part, at);
  const std::int64_t start = part.start[split];
  const std::int64_t count = part.count[split];
  const std::int64_t before = (border - start - 1) / part.step[split] + 1;
  part.count[split] = before;
  halve_box(part, at, chunks, most_chunks, visit);
  part.start[split] += before * part.step[split];
  part.count[split] = count - before;
  at[split] += before;
  halve_box(part, at, chunks, most_chunks, visit);
  part.start[split] = start;
  part.count[split] = count;
  at[split] -= before;
}

struct RecordAxis {
  std::int64_t count;
  std::int64_t from_stride;
  std::int64_t to_stride;
};

// The axes are fastest first. A size that is a compile-time constant makes each copy one move.
template <class Size>
void copy_along(std::span<const RecordAxis> axes, const std::byte* from, std::byte* to, Size size) {
  const auto [count, from_stride, to_stride] = axes.back();
  if (axes.size() == 1) {
    for (std::int64_t i = 0; i < count; ++i) {
      std::memcpy(to + i * to_stride, from + i * from_stride, size);
    }
    return;
  }
  for (std::int64_t i = 0; i < count; ++i) {
    copy_along(axes.first(axes.size() - 1), from + i * from_stride, to + i * to_stride, size);
  }
}

template <std::size_t Size>
constexpr std::integral_constant<std::size_t, Size> fixed_size{};

}  // namespace

void for_parts(const Box& box, const Dims& chunks, std::int64_t most_chunks,
               const std::function<void(const Box& part, const Dims& at)>& visit) {
  const std::size_t rank = box.count.size();
  Box part = box;
  Dims at = Dims::filled(rank, 0);
  halve_box(part, at, chunks.empty() ? Dims::filled(rank, 1) : chunks,
            std::max<std::int64_t>(most_chunks, 1), visit);
}

void copy_records(const std::byte* from, const Dims& from_strides, std::byte* to,
                  const Dims& to_strides, const Dims& counts, std::size_t record_size) {
  std::array<RecordAxis, max_rank> all;
  std::size_t rank = 0;
  auto size = static_cast<std::int64_t>(record_size);
  for (std::size_t axis = counts.size(); axis-- > 0;) {
    if (rank == 0 && from_strides[axis] == size && to_strides[axis] == size) {
      size *= counts[axis];
    } else if (counts[axis] > 1) {
      all[rank++] = {counts[axis], from_strides[axis], to_strides[axis]};
    }
  }
  if (rank == 0) all[rank++] = {1, 0, 0};
  const auto axes = std::span(all).first(rank);
  switch (size) {
    case 1: return copy_along(axes, from, to, fixed_size<1>);
    case 2: return copy_along(axes, from, to, fixed_size<2>);
    case 4: return copy_along(axes, from, to, fixed_size<4>);
    case 8: return copy_along(axes, from, to, fixed_size<8>);
    case 16: return copy_along(axes, from, to, fixed_size<16>);
    default: return copy_along(axes, from, to, static_cast<std::size_t>(size));
  }
}

}  // namespace ndfn::io
