// Dual numbers for the careful path.
#pragma once

#include "math/lanes/dual.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math {

using LongDual = Dual<LongDouble>;

inline LongDual sin_pi(LongDual a) {
  return {sin_pi(a.value), pi_l * cos_pi(a.value) * a.derivative};
}

inline LongDual cos_pi(LongDual a) {
  return {cos_pi(a.value), -pi_l * sin_pi(a.value) * a.derivative};
}

inline LongDouble value_of(LongDouble a) {
  return a;
}

inline LongDouble value_of(LongDual a) {
  return a.value;
}

// The absolute value of each part. Sums and products of these bound those of the numbers.
inline LongDouble abs_parts(LongDouble a) {
  return std::fabs(a);
}

inline LongDual abs_parts(LongDual a) {
  return {std::fabs(a.value), std::fabs(a.derivative)};
}

inline LongDouble sum_of_parts(LongDouble a) {
  return a;
}

inline LongDouble sum_of_parts(LongDual a) {
  return a.value + a.derivative;
}

inline bool is_zero(LongDouble a) {
  return a == 0;
}

template <class T>
bool is_zero(const Dual<T>& a) {
  return is_zero(a.value) && is_zero(a.derivative);
}

// Whether a series may stop at this term. NaN stops it too.
inline bool is_negligible(LongDouble term, LongDouble sum) {
  return !(std::fabs(term) > epsilon_l * std::fabs(sum));
}

inline bool is_negligible(LongDual term, LongDual sum) {
  return is_negligible(term.value, sum.value) && is_negligible(term.derivative, sum.derivative);
}

}  // namespace ndfn::math
