// Steps in 113 bits, for the rare points where long double cancels. Arguments are finite, x > 0.
#pragma once

#include "math/families/modified_bessel/forms.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::modified_bessel {

// The exponent of Debye's expansion plus shift x, for v >= 0.
LongDouble precise_exponent(Kind kind, LongDouble v, LongDouble x, int shift);

// 1 + sine_weight sin(pi v) K_v(x) / (pi I_v(x)), beside its zero.
LongDouble precise_reflection_factor(LongDouble v, LongDouble x, LongDouble sine_weight);

// log|I_v(x)| or log K_v(x), beside its zero.
LongDouble precise_log(Kind kind, LongDouble v, LongDouble x);

}  // namespace ndfn::math::modified_bessel
