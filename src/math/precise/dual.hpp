// A number with its derivative. A method written as a template over T and Dual<T> gives the
// derivative in an order or shape parameter too, with none of the cancellation of differences.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math {

// T needs only the operations that are used.
template <class T>
struct Dual {
  T value;
  T derivative;

  constexpr Dual(const T& number = 0, const T& its_derivative = 0)
      : value(number), derivative(its_derivative) {}

  friend Dual operator-(const Dual& a) { return {-a.value, -a.derivative}; }
  friend Dual operator+(const Dual& a, const Dual& b) {
    return {a.value + b.value, a.derivative + b.derivative};
  }
  friend Dual operator-(const Dual& a, const Dual& b) {
    return {a.value - b.value, a.derivative - b.derivative};
  }
  friend Dual operator*(const Dual& a, const Dual& b) {
    return {a.value * b.value, a.derivative * b.value + a.value * b.derivative};
  }
  friend Dual operator/(const Dual& a, const Dual& b) {
    const T quotient = a.value / b.value;
    return {quotient, (a.derivative - quotient * b.derivative) / b.value};
  }
  Dual& operator+=(const Dual& b) { return *this = *this + b; }
  Dual& operator-=(const Dual& b) { return *this = *this - b; }
  Dual& operator*=(const Dual& b) { return *this = *this * b; }
  Dual& operator/=(const Dual& b) { return *this = *this / b; }

  // These are found by argument-dependent lookup, so a template says `using std::exp;` and calls
  // `exp`.
  friend Dual exp(const Dual& a) {
    const T power = std::exp(a.value);
    return {power, power * a.derivative};
  }
  friend Dual expm1(const Dual& a) {
    return {std::expm1(a.value), std::exp(a.value) * a.derivative};
  }
  friend Dual log(const Dual& a) { return {std::log(a.value), a.derivative / a.value}; }
  friend Dual log1p(const Dual& a) { return {std::log1p(a.value), a.derivative / (1 + a.value)}; }
  friend Dual sqrt(const Dual& a) {
    const T root = std::sqrt(a.value);
    return {root, a.derivative / (2 * root)};
  }

  // For a T whose precision is chosen at run time.
  friend Dual rounded_to(const Dual& a, int limbs) {
    return {rounded_to(a.value, limbs), rounded_to(a.derivative, limbs)};
  }
};

using LongDual = Dual<LongDouble>;

template <class T>
inline constexpr bool is_dual = false;
template <class T>
inline constexpr bool is_dual<Dual<T>> = true;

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
