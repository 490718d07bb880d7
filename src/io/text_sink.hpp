#pragma once

#include "io/file.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

// Prints values with round-trip digits, a last-axis row a line. If `abbreviated`, an array of over
// 1000 elements shows only the first and last three positions of each axis.
std::unique_ptr<Sink> text_sink(FilePtr out, DType dtype, const Dims& shape, bool abbreviated);

}  // namespace ndfn::io
