// Arrays of text, which ndfn reads and writes only as coordinates.
#pragma once

#include "io/zarr/chunks.hpp"

namespace ndfn::io::zarr {

// In C order, and as UTF-8. Nothing if there are too many to hold in memory.
std::optional<std::vector<std::string>> read_texts(const ArrayPlace& array);

// One chunk of the codec vlen-utf8: the count, and then each text after its size.
std::string counted_utf8(std::span<const std::string> texts);

}  // namespace ndfn::io::zarr
