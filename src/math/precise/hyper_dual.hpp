// A number with its derivatives in two directions, and the second derivative across them.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math {

struct HyperDual {
  LongDouble value;
  LongDouble first;
  LongDouble second;
  LongDouble mixed;

  constexpr HyperDual(LongDouble number = 0, LongDouble in_first = 0, LongDouble in_second = 0,
                      LongDouble in_both = 0)
      : value(number), first(in_first), second(in_second), mixed(in_both) {}

  explicit operator LongDouble() const { return value; }

  // A function of this number, from its value and its two derivatives here.
  HyperDual through(LongDouble f, LongDouble f1, LongDouble f2) const {
    return {f, f1 * first, f1 * second, f1 * mixed + f2 * first * second};
  }

  friend HyperDual operator-(const HyperDual& a) {
    return {-a.value, -a.first, -a.second, -a.mixed};
  }
  friend HyperDual operator+(const HyperDual& a, const HyperDual& b) {
    return {a.value + b.value, a.first + b.first, a.second + b.second, a.mixed + b.mixed};
  }
  friend HyperDual operator-(const HyperDual& a, const HyperDual& b) { return a + -b; }
  friend HyperDual operator*(const HyperDual& a, const HyperDual& b) {
    return {a.value * b.value, a.first * b.value + a.value * b.first,
            a.second * b.value + a.value * b.second,
            a.mixed * b.value + a.first * b.second + a.second * b.first + a.value * b.mixed};
  }
  friend HyperDual operator/(const HyperDual& a, const HyperDual& b) {
    const LongDouble quotient = a.value / b.value;
    const LongDouble in_first = (a.first - quotient * b.first) / b.value;
    const LongDouble in_second = (a.second - quotient * b.second) / b.value;
    return {quotient, in_first, in_second,
            (a.mixed - in_first * b.second - in_second * b.first - quotient * b.mixed) / b.value};
  }
  HyperDual& operator+=(const HyperDual& b) { return *this = *this + b; }
  HyperDual& operator*=(const HyperDual& b) { return *this = *this * b; }

  friend HyperDual exp(const HyperDual& a) {
    const LongDouble power = std::exp(a.value);
    return a.through(power, power, power);
  }

  // A 0 is taken to be constant.
  friend HyperDual sqrt(const HyperDual& a) {
    if (a.value == 0) return 0;
    const LongDouble root = std::sqrt(a.value);
    return a.through(root, 0.5L / root, -0.25L / root / a.value);
  }
};

}  // namespace ndfn::math
