// A complex value with its first few derivatives, for the zeta function.
#pragma once

#include "math/core/complex/twofold.hpp"

namespace ndfn::math::complex_gamma {

// Order is 0 or 2.
template <int Order, Lanes V>
struct Jet {
  Complex<V> value;
  Complex<V> first{0.0, 0.0};
  Complex<V> second{0.0, 0.0};

  // A function whose logarithm has the constant derivative `rate`.
  static NDFN_LANE Jet exponential(Complex<V> its_value, Complex<V> rate) {
    if constexpr (Order == 0) return {its_value};
    return {its_value, its_value * rate, its_value * rate * rate};
  }

  friend NDFN_LANE Jet operator+(Jet a, Jet b) {
    if constexpr (Order == 0) return {a.value + b.value};
    return {a.value + b.value, a.first + b.first, a.second + b.second};
  }
  friend NDFN_LANE Jet operator+(Jet a, V b) { return {a.value + b, a.first, a.second}; }
  friend NDFN_LANE Jet operator*(Jet a, V b) {
    if constexpr (Order == 0) return {a.value * b};
    return {a.value * b, a.first * b, a.second * b};
  }
  friend NDFN_LANE Jet operator*(Jet a, Jet b) {
    if constexpr (Order == 0) return {a.value * b.value};
    return {a.value * b.value, a.first * b.value + a.value * b.first,
            a.second * b.value + a.first * b.first * V(2.0) + a.value * b.second};
  }

  // As a function of s, where it was one of 1 - conj(s).
  [[nodiscard]] NDFN_LANE Jet mirrored() const { return {conj(value), -conj(first), conj(second)}; }
};

}  // namespace ndfn::math::complex_gamma
