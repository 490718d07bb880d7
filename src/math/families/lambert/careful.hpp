// The real branches of Lambert's W, and Wright's omega, in long double.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::lambert {

// 1 / e, as a double and what that leaves over.
inline constexpr double inverse_e = 0x1.78b56362cef38p-2;
inline constexpr LongDouble inverse_e_rest = -1.242875367278836316772e-17L;

enum class Branch { principal, lower };

// Both are NaN outside the branch's domain.
LongDouble lambert_w(Branch branch, LongDouble x);
LongDouble lambert_w_derivative(Branch branch, LongDouble x);

LongDouble wright_omega(LongDouble x);

}  // namespace ndfn::math::lambert
