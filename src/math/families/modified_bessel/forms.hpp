// What the careful path and the kernels have in common.
#pragma once

namespace ndfn::math::modified_bessel {

enum class Kind { i, k };

// A function itself; times e^-|x| for I and e^x for K; or its logarithm.
enum class Form { plain, scaled, logarithm };

// Debye's expansion serves from this hypot(v, x) on.
inline constexpr double debye_radius = 32;

}  // namespace ndfn::math::modified_bessel
