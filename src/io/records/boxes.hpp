// Cutting boxes at the borders of chunks, and copying boxes of records of any size.
#pragma once

#include <functional>

#include "tensor/tile.hpp"

namespace ndfn::io {

// Visits, in C order, parts of the box that each touch at most so many chunks, of which none is in
// two parts. Without `chunks`, each element is one. `at` is the part's position within the box.
void for_parts(const Box& box, const Dims& chunks, std::int64_t most_chunks,
               const std::function<void(const Box& part, const Dims& at)>& visit);

// Strides are in bytes, and nothing need be aligned.
void copy_records(const std::byte* from, const Dims& from_strides, std::byte* to,
                  const Dims& to_strides, const Dims& counts, std::size_t record_size);

}  // namespace ndfn::io
