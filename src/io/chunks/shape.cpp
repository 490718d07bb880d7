#include "io/chunks/shape.hpp"

#include <algorithm>

#include "ndfn/layout.hpp"

namespace ndfn::io {

Dims default_chunks(const Dims& shape, const Dims& grain) {
  constexpr std::int64_t preferred_chunk = 1 << 17;  // at 8 bytes each, HDF5's default cache
  constexpr std::int64_t largest_inherited_chunk = 1 << 22;
  Dims chunks = Dims::filled(shape.size(), 1);
  for (std::size_t axis = 0; axis < grain.size(); ++axis)
    chunks[axis] = std::clamp<std::int64_t>(shape[axis], 1, grain[axis]);
  if (element_count(chunks) > largest_inherited_chunk) return default_chunks(shape, {});
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    const std::int64_t length = std::max<std::int64_t>(shape[axis], 1);
    const std::int64_t most = std::max<std::int64_t>(preferred_chunk / element_count(chunks), 1);
    // Even lengths, since a chunk at the edge is stored at full size.
    const std::int64_t grains = (length - 1) / chunks[axis] + 1;
    const std::int64_t count = (grains - 1) / most + 1;
    chunks[axis] = std::min(chunks[axis] * ((grains - 1) / count + 1), length);
  }
  return chunks;
}

}  // namespace ndfn::io
