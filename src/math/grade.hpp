#pragma once

namespace ndfn::math {

// How precisely a kernel works: enough for a float32 result, or for a float64 one.
enum class Grade { single, full };

}  // namespace ndfn::math
