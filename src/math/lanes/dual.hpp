// A number with its derivative. A method written as a template over T and Dual<T> gives the
// derivative in an order or shape parameter too, with none of the cancellation of differences.
#pragma once

#include <cmath>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

// T needs only the operations that are used.
template <class T>
struct Dual {
  T value;
  T derivative;

  NDFN_LANE constexpr Dual(const T& number = 0, const T& its_derivative = 0)
      : value(number), derivative(its_derivative) {}

  friend NDFN_LANE Dual operator-(const Dual& a) { return {-a.value, -a.derivative}; }
  friend NDFN_LANE Dual operator+(const Dual& a, const Dual& b) {
    return {a.value + b.value, a.derivative + b.derivative};
  }
  friend NDFN_LANE Dual operator-(const Dual& a, const Dual& b) {
    return {a.value - b.value, a.derivative - b.derivative};
  }
  friend NDFN_LANE Dual operator*(const Dual& a, const Dual& b) {
    return {a.value * b.value, a.derivative * b.value + a.value * b.derivative};
  }
  friend NDFN_LANE Dual operator/(const Dual& a, const Dual& b) {
    const T quotient = a.value / b.value;
    return {quotient, (a.derivative - quotient * b.derivative) / b.value};
  }
  NDFN_LANE Dual& operator+=(const Dual& b) { return *this = *this + b; }
  NDFN_LANE Dual& operator-=(const Dual& b) { return *this = *this - b; }
  NDFN_LANE Dual& operator*=(const Dual& b) { return *this = *this * b; }
  NDFN_LANE Dual& operator/=(const Dual& b) { return *this = *this / b; }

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
  friend NDFN_LANE Dual sqrt(const Dual& a) {
    using std::sqrt;
    const T root = sqrt(a.value);
    return {root, a.derivative / (root + root)};
  }

  // For a T whose precision is chosen at run time.
  friend Dual rounded_to(const Dual& a, int limbs) {
    return {rounded_to(a.value, limbs), rounded_to(a.derivative, limbs)};
  }
};

template <class T>
inline constexpr bool is_dual = false;
template <class T>
inline constexpr bool is_dual<Dual<T>> = true;

}  // namespace ndfn::math
