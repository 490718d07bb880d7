// Several arrays side by side as text.
#pragma once

#include "io/os/file.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

// Each is a number or has one axis, and all of those have one length. A number is repeated on every
// line.
void print_columns(File& out, std::span<const SourcePtr> columns, bool abbreviates);

}  // namespace ndfn::io
