#pragma once

namespace ndfn::math {

// How precisely a kernel works: enough for a float32 result, or for a float64 one. A call whose
// arguments are likely to be float32 too is `f32`: it tries the kernel's f32 region, and is
// `single` after that. Templates see only the other two.
enum class Grade { f32, single, full };

}  // namespace ndfn::math
