// A number with its derivative. A method written as a template over LongDouble and Dual gives the
// derivative in an order or shape parameter too, with none of the cancellation of differences.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math {

struct Dual {
  LongDouble value;
  LongDouble derivative;

  constexpr Dual(LongDouble number = 0, LongDouble rate = 0) : value(number), derivative(rate) {}

  friend Dual operator-(Dual a) { return {-a.value, -a.derivative}; }
  friend Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.derivative + b.derivative}; }
  friend Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.derivative - b.derivative}; }
  friend Dual operator*(Dual a, Dual b) {
    return {a.value * b.value, a.derivative * b.value + a.value * b.derivative};
  }
  friend Dual operator/(Dual a, Dual b) {
    const LongDouble quotient = a.value / b.value;
    return {quotient, (a.derivative - quotient * b.derivative) / b.value};
  }
  Dual& operator+=(Dual b) { return *this = *this + b; }
  Dual& operator-=(Dual b) { return *this = *this - b; }
  Dual& operator*=(Dual b) { return *this = *this * b; }
  Dual& operator/=(Dual b) { return *this = *this / b; }

  // Found by argument-dependent lookup, so a template says `using std::exp;` and calls `exp`.
  friend Dual exp(Dual a) {
    const LongDouble power = std::exp(a.value);
    return {power, power * a.derivative};
  }
  friend Dual expm1(Dual a) { return {std::expm1(a.value), std::exp(a.value) * a.derivative}; }
  friend Dual log(Dual a) { return {std::log(a.value), a.derivative / a.value}; }
  friend Dual log1p(Dual a) { return {std::log1p(a.value), a.derivative / (1 + a.value)}; }
  friend Dual sqrt(Dual a) {
    const LongDouble root = std::sqrt(a.value);
    return {root, a.derivative / (2 * root)};
  }
  friend Dual sin(Dual a) { return {std::sin(a.value), std::cos(a.value) * a.derivative}; }
  friend Dual cos(Dual a) { return {std::cos(a.value), -std::sin(a.value) * a.derivative}; }
};

inline Dual sin_pi(Dual a) {
  return {sin_pi(a.value), pi_l * cos_pi(a.value) * a.derivative};
}

inline Dual cos_pi(Dual a) {
  return {cos_pi(a.value), -pi_l * sin_pi(a.value) * a.derivative};
}

inline LongDouble value_of(LongDouble a) {
  return a;
}

inline LongDouble value_of(Dual a) {
  return a.value;
}

// Whether a series may stop at this term. NaN stops it too.
inline bool is_negligible(LongDouble term, LongDouble sum) {
  return !(std::fabs(term) > epsilon_l * std::fabs(sum));
}

inline bool is_negligible(Dual term, Dual sum) {
  return is_negligible(term.value, sum.value) && is_negligible(term.derivative, sum.derivative);
}

}  // namespace ndfn::math
