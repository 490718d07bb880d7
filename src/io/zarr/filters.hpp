// Undoing numcodecs' filters that change values.
#pragma once

#include "io/zarr/metadata.hpp"

namespace ndfn::io::zarr {

// From `count` encoded elements, which it may change, to decoded ones in native byte order.
void undo_filters(std::span<const ValueFilter> filters, std::byte* encoded, std::size_t count,
                  std::byte* to);

// The memory that a thread needs for that.
std::int64_t filtering_bytes(std::int64_t count);

}  // namespace ndfn::io::zarr
