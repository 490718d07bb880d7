// Numbers with an exponent of their own, for results that would overflow even a LongDouble.
#pragma once

#include "math/precise/dual.hpp"

namespace ndfn::math {

// factor e^exponent, for a formula that gives the exponent as a real number. The exponent may
// have a derivative too.
template <class T>
struct ExpScaled {
  T factor;
  T exponent;
};

// A factor of 0 prevails over an exponential that overflows.
inline LongDouble unscaled(ExpScaled<LongDouble> a) {
  return a.factor == 0 ? 0 : a.factor * std::exp(a.exponent);
}

// (f e^g)' = (f' + f g') e^g.
inline ExpScaled<LongDouble> derivative_of(ExpScaled<LongDual> a) {
  return {a.factor.derivative + a.factor.value * a.exponent.derivative, a.exponent.value};
}

// factor 2^exponent, for long products. Unlike an ExpScaled, it is rescaled with no rounding.
template <class T>
struct BinaryScaled {
  T factor = 1;
  int exponent = 0;

  // The multiplier must lie between 2^-4000 and 2^4000, or be 0. The factor stays in that range, so
  // that four of them can be multiplied in a LongDouble.
  BinaryScaled& operator*=(T multiplier) {
    factor *= multiplier;
    const LongDouble size = sum_of_parts(abs_parts(factor));
    if (size > 0x1p4000L) *this = {factor * 0x1p-4000L, exponent + 4000};
    if (size < 0x1p-4000L && size > 0) *this = {factor * 0x1p4000L, exponent - 4000};
    return *this;
  }

  friend BinaryScaled operator*(BinaryScaled a, BinaryScaled b) {
    return {a.factor * b.factor, a.exponent + b.exponent};
  }
  friend BinaryScaled operator/(BinaryScaled a, BinaryScaled b) {
    return {a.factor / b.factor, a.exponent - b.exponent};
  }
};

inline LongDouble unscaled(BinaryScaled<LongDouble> a) {
  return a.exponent == 0 ? a.factor : std::ldexp(a.factor, a.exponent);
}

}  // namespace ndfn::math
