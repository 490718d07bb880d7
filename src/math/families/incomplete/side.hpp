#pragma once

namespace ndfn::math::incomplete {

// A distribution's mass below a point, or above it.
enum class Side { lower, upper };

}  // namespace ndfn::math::incomplete
