#pragma once

#include "tensor/tile.hpp"

namespace ndfn::io {

// The float32 or float64 source, with missing elements after its own up to this shape.
SourcePtr padded_source(SourcePtr base, const Dims& shape);

}  // namespace ndfn::io
