#pragma once

#include <cstddef>
#include <span>

namespace ndfn::io {

// Writes a zlib stream with ISA-L, at its level 1 or 2, and returns the length. `to` has room for
// an eighth more than `from`, and a kilobyte.
std::size_t gzip_quickly(std::span<const std::byte> from, int level, std::span<std::byte> to);

}  // namespace ndfn::io
