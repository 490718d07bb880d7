#pragma once

namespace ndfn::math {

// How precisely a kernel works: enough for a float32 result, or for a float64 one. A call whose
// arguments are likely to be float32 too is `narrow`: it tries the kernel's narrow region, and is
// `single` after that. Templates see only the other two.
enum class Grade { narrow, single, full };

}  // namespace ndfn::math
