// J and Y together at any real order, for LongDouble and for LongDual.
#pragma once

#include "math/precise/dual.hpp"

namespace ndfn::math::bessel {

template <class T>
struct Cylinder {
  T j;
  T y;
};

// For x >= 0. A size beyond 1e3900 or its inverse is only right in sign, and stands for infinity or
// zero: being finite, it vanishes in a product with the sine of a whole multiple of pi.
template <class T>
Cylinder<T> cylinder(T v, T x);

// A function of v and x, from its value and its two partial derivatives.
template <class T>
T with_derivatives(LongDouble value, [[maybe_unused]] T v, [[maybe_unused]] LongDouble by_v,
                   [[maybe_unused]] T x, [[maybe_unused]] LongDouble by_x) {
  if constexpr (is_dual<T>) {
    return {value, by_v * v.derivative + by_x * x.derivative};
  } else {
    return value;
  }
}

}  // namespace ndfn::math::bessel
