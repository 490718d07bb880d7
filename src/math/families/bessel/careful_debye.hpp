// The expansions of J and Y for a large order or argument, in LongDouble or LongDual. They reach
// long double's precision where careful_cylinder.cpp uses them.
#pragma once

#include "math/families/bessel/careful_cylinder.hpp"

namespace ndfn::math::bessel {

// For 0 <= v < x (DLMF 10.19.6). The phase has 113 bits, which serve until v^2 / x is 2^60.
template <class T>
Cylinder<T> debye_oscillating(T v, T x);

// For 0 < x < v (DLMF 10.19.3).
template <class T>
Cylinder<T> debye_exponential(T v, T x);

// For v near x (DLMF 10.20.4, 10.20.5), with an error of 1 / (225 v^2).
template <class T>
Cylinder<T> olver_transition(T v, T x);

}  // namespace ndfn::math::bessel
