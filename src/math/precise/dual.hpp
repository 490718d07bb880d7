// A number with its derivative. A method written as a template over Wide and Dual gives the
// derivative in an order or shape parameter too, with none of the cancellation of differences.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math {

struct Dual {
  Wide value;
  Wide slope;

  constexpr Dual(Wide number = 0, Wide derivative = 0) : value(number), slope(derivative) {}

  friend Dual operator-(Dual a) { return {-a.value, -a.slope}; }
  friend Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.slope + b.slope}; }
  friend Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.slope - b.slope}; }
  friend Dual operator*(Dual a, Dual b) {
    return {a.value * b.value, a.slope * b.value + a.value * b.slope};
  }
  friend Dual operator/(Dual a, Dual b) {
    const Wide quotient = a.value / b.value;
    return {quotient, (a.slope - quotient * b.slope) / b.value};
  }
  Dual& operator+=(Dual b) { return *this = *this + b; }
  Dual& operator-=(Dual b) { return *this = *this - b; }
  Dual& operator*=(Dual b) { return *this = *this * b; }
  Dual& operator/=(Dual b) { return *this = *this / b; }

  // Found by argument-dependent lookup, so a template says `using std::exp;` and calls `exp`.
  friend Dual exp(Dual a) {
    const Wide power = std::exp(a.value);
    return {power, power * a.slope};
  }
  friend Dual expm1(Dual a) { return {std::expm1(a.value), std::exp(a.value) * a.slope}; }
  friend Dual log(Dual a) { return {std::log(a.value), a.slope / a.value}; }
  friend Dual log1p(Dual a) { return {std::log1p(a.value), a.slope / (1 + a.value)}; }
  friend Dual sqrt(Dual a) {
    const Wide root = std::sqrt(a.value);
    return {root, a.slope / (2 * root)};
  }
  friend Dual sin(Dual a) { return {std::sin(a.value), std::cos(a.value) * a.slope}; }
  friend Dual cos(Dual a) { return {std::cos(a.value), -std::sin(a.value) * a.slope}; }
};

inline Dual sin_pi(Dual a) {
  return {sin_pi(a.value), wide_pi * cos_pi(a.value) * a.slope};
}

inline Dual cos_pi(Dual a) {
  return {cos_pi(a.value), -wide_pi * sin_pi(a.value) * a.slope};
}

inline Wide value_of(Wide a) {
  return a;
}

inline Wide value_of(Dual a) {
  return a.value;
}

// Whether a series may stop at this term. NaN stops it too.
inline bool is_negligible(Wide term, Wide sum) {
  return !(std::fabs(term) > wide_epsilon * std::fabs(sum));
}

inline bool is_negligible(Dual term, Dual sum) {
  return is_negligible(term.value, sum.value) && is_negligible(term.slope, sum.slope);
}

}  // namespace ndfn::math
