// Every method here bounds its own error, and a result is given only once a bound settles it.
#pragma once

#include <optional>

#include "math/precise/scaled.hpp"

namespace ndfn::math::hypergeometric {

// A parameter such as b - a or a + 1. It is held exactly, since its distance from a pole counts.
struct Parameter {
  LongDouble high = 0;
  LongDouble low = 0;
  LongDouble derivative = 0;

  static Parameter sum(LongDouble a, LongDouble b, LongDouble derivative) {
    const LongDouble high = a + b;
    const LongDouble from_b = high - a;
    return {high, (a - (high - from_b)) + (b - from_b), derivative};
  }

  LongDual plus(LongDouble k) const { return {high + k + low, derivative}; }
  Parameter operator-() const { return {-high, -low, -derivative}; }
  bool is_pole() const { return high <= 0 && is_whole(high) && is_whole(low); }
};

// (value +- error) e^scale. The default knows nothing. It is not an ExpScaled, because the error
// bound must follow the value through every change of scale.
struct Approximation {
  LongDual value = 0;
  LongDual error{infinity, infinity};
  LongDouble scale = 0;

  static Approximation exactly(LongDual value, LongDouble scale = 0) { return {value, 0, scale}; }
};

Approximation operator+(const Approximation& a, const Approximation& b);
Approximation operator*(const Approximation& a, const Approximation& b);

// A product of exponentials, gamma functions and other factors. It keeps a bound on the sizes of
// its terms, from which its rounding error follows.
class Prefactor {
 public:
  Prefactor& times(LongDual factor);
  Prefactor& times_exp(LongDual logarithm);
  Prefactor& times_gamma(const Parameter& p);
  Prefactor& over_gamma(const Parameter& p);
  // Gamma(b) / Gamma(b - a).
  Prefactor& times_gamma_ratio(const Parameter& b, const Parameter& a, const Parameter& b_less_a);

  bool is_zero() const { return math::is_zero(product_.factor); }
  Approximation approximation() const;

 private:
  ExpScaled<LongDual> product_{1, 0};
  ExpScaled<LongDual> size_{1, 0};
};

LongDual sine_of_half_turns(const Parameter& p);
LongDual cosine_of_half_turns(const Parameter& p);
LongDouble sign_of_gamma(const Parameter& p);

// What is asked of an approximation: its value or its derivative, times a weight.
struct Goal {
  bool is_derivative = false;
  LongDouble weight = 1;

  LongDouble part_of(LongDual a) const { return is_derivative ? a.derivative : a.value; }

  // Whatever the error.
  double estimate(const Approximation& a) const;

  // Nothing, unless the result keeps the contract or surely overflows or underflows.
  std::optional<double> settle(const Approximation& a) const;
};

}  // namespace ndfn::math::hypergeometric
