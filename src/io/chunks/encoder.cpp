#include "io/chunks/encoder.hpp"

#include "io/array_info.hpp"
#include "io/records/boxes.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io {
namespace {

// A chunk at the array's edge is stored at full size. Valid until this thread's next call.
std::span<const std::byte> chunk_of(const ChunkEncoder& format, const std::byte* tile,
                                    const Dims& tile_shape, const Dims& at, const Dims& counts) {
  const Dims& chunk = format.chunks;
  const std::size_t size = size_of(format.dtype);
  const std::size_t bytes = static_cast<std::size_t>(element_count(chunk)) * size;
  const Dims strides = byte_strides(tile_shape, Order::c, size);
  const std::byte* first = tile + dot(at, strides);
  if (counts == chunk &&
      Layout{chunk, Layout::contiguous(tile_shape).strides}.is_contiguous(Order::c)) {
    return {first, bytes};
  }
  std::byte* copy = plain_chunk_room(bytes);
  if (counts != chunk) repeat_element(format.fill.data(), bytes / size, size, copy);
  copy_records(first, strides, copy, byte_strides(chunk, Order::c, size), counts, size);
  return {copy, bytes};
}

}  // namespace

std::span<const std::byte> ChunkEncoder::encode_part(const Box& box, const std::byte* data,
                                                     const Box& part, const Dims& at) const {
  return io::encode({stages.data(), stage_count}, chunk_of(*this, data, box.count, at, part.count));
}

Message ChunkEncoder::encode(const Box& box, const std::byte* data) const {
  const std::span<const Stage> all(stages.data(), stage_count);
  const std::size_t chunk_bytes = static_cast<std::size_t>(element_count(chunks)) * size_of(dtype);
  // Growing would take as much memory again.
  std::size_t most = with_padding(encoded_bound(all, chunk_bytes)) + sizeof(std::size_t);
  for (std::size_t axis = 0; axis < chunks.size(); ++axis)
    most *= static_cast<std::size_t>((box.count[axis] - 1) / chunks[axis] + 1);
  Message stored;
  stored.reserve(most);
  for_parts(box, chunks, 1, [&](const Box& part, const Dims& at) {
    stored.put_all<std::byte>(encode_part(box, data, part, at));
  });
  return stored;
}

Storage ChunkEncoder::storage_of(const Dims& shape) const {
  const auto chunk_bytes = element_count(chunks) * static_cast<std::int64_t>(size_of(dtype));
  return {.dtype = dtype,
          .layout = Layout::contiguous(shape),
          .chunks = chunks,
          .overhead = encoding_overhead({stages.data(), stage_count}, chunk_bytes)};
}

}  // namespace ndfn::io
