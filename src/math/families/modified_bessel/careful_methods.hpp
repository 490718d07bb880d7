// I_v(x) and K_v(x) at any finite v and finite x > 0, for a LongDouble or a LongDual.
#pragma once

#include "math/families/modified_bessel/forms.hpp"
#include "math/precise/scaled.hpp"

namespace ndfn::math::modified_bessel {

// For Form::logarithm it is the plain function, with a factor and exponent chosen so that a small
// logarithm keeps its digits.
template <class T>
ExpScaled<T> scaled_value(Kind kind, Form form, T v, T x);

// I_v(x) + sine_weight sin(pi v) K_v(x) / pi, for v > 0. A weight of 2 gives I_-v(x).
template <class T>
ExpScaled<T> reflected(Form form, T v, T x, LongDouble sine_weight);

// The logarithm of the series in Debye's expansion, at s = hypot(v, x).
LongDouble log_debye_sum(Kind kind, LongDouble v, LongDouble s);

}  // namespace ndfn::math::modified_bessel
