// The shape of chunks where nobody has chosen one.
#pragma once

#include "ndfn/dims.hpp"

namespace ndfn::io {

// For an array that is not a scalar: multiples of `grain`, if that is not empty or huge.
Dims default_chunks(const Dims& shape, const Dims& grain);

}  // namespace ndfn::io
