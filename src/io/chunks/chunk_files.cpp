#include "io/chunks/chunk_files.hpp"

#include "io/os/folder.hpp"
#include "io/records/boxes.hpp"

namespace ndfn::io {

std::string ChunkKeys::of(const Dims& position) const {
  std::string key = has_prefix ? "c" : "";
  for (const std::int64_t number : position) {
    if (!key.empty()) key += separator;
    key += std::to_string(number);
  }
  return key.empty() ? "0" : key;
}

void ChunkFileSink::write_chunk(const Box& part, std::span<const std::byte> stored) const {
  Dims position = part.start;
  for (std::size_t axis = 0; axis < position.size(); ++axis)
    position[axis] /= storage().chunks[axis];
  write_file_in(folder_, options_.keys.of(position), stored, options_.must_sync);
}

void ChunkFileSink::write(const Box& box, const std::byte* data) {
  for_parts(box, storage().chunks, 1, [&](const Box& part, const Dims& at) {
    write_chunk(part, encoder().encode_part(box, data, part, at));
  });
}

void ChunkFileSink::write_packed(const Box& box, MessageReader& stored) {
  for_parts(box, storage().chunks, 1,
            [&](const Box& part, const Dims& /*at*/) { write_chunk(part, stored.take_bytes()); });
}

}  // namespace ndfn::io
