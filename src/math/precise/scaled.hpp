// A number with an exponent of its own, for long products that would overflow even a LongDouble.
#pragma once

#include "math/precise/dual.hpp"

namespace ndfn::math::polynomials {

inline LongDouble magnitude_of(LongDouble a) {
  return std::fabs(a);
}

inline LongDouble magnitude_of(Dual a) {
  return std::fabs(a.value) + std::fabs(a.derivative);
}

template <class T>
struct Scaled {
  T fraction = 1;
  int exponent = 0;

  // The factor must lie between 2^-4000 and 2^4000, or be 0.
  Scaled& operator*=(T factor) {
    fraction *= factor;
    const LongDouble size = magnitude_of(fraction);
    if (size > 0x1p4000L) *this = {fraction * 0x1p-4000L, exponent + 4000};
    if (size < 0x1p-4000L && size > 0) *this = {fraction * 0x1p4000L, exponent - 4000};
    return *this;
  }
};

inline double nearest_double(Scaled<LongDouble> a) {
  return static_cast<double>(a.exponent == 0 ? a.fraction : std::ldexp(a.fraction, a.exponent));
}

}  // namespace ndfn::math::polynomials
