// HDF5's shuffle filter: the first bytes of all elements, then the second bytes, and so on.
#pragma once

#include <cstddef>
#include <span>

namespace ndfn::io {

// `to` has room for as many bytes, and is other memory. Bytes after the last whole element stay.
void shuffle(std::span<const std::byte> from, std::size_t element_size, std::byte* to);
void unshuffle(std::span<const std::byte> from, std::size_t element_size, std::byte* to);

}  // namespace ndfn::io
