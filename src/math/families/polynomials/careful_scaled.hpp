// A number with an exponent of its own, for long products that would overflow even a Wide.
#pragma once

#include "math/precise/dual.hpp"

namespace ndfn::math::polynomials {

inline Wide magnitude_of(Wide a) {
  return std::fabs(a);
}

inline Wide magnitude_of(Dual a) {
  return std::fabs(a.value) + std::fabs(a.slope);
}

template <class T>
struct Scaled {
  T fraction = 1;
  int exponent = 0;

  // The factor must lie between 2^-4000 and 2^4000, or be 0.
  Scaled& operator*=(T factor) {
    fraction *= factor;
    const Wide size = magnitude_of(fraction);
    if (size > 0x1p4000L) *this = {fraction * 0x1p-4000L, exponent + 4000};
    if (size < 0x1p-4000L && size > 0) *this = {fraction * 0x1p4000L, exponent - 4000};
    return *this;
  }
};

inline double nearest_double(Scaled<Wide> a) {
  return static_cast<double>(a.exponent == 0 ? a.fraction : std::ldexp(a.fraction, a.exponent));
}

}  // namespace ndfn::math::polynomials
