// Every method here bounds its own error, and a result is given only once a bound settles it.
#pragma once

#include <optional>

#include "math/precise/dual.hpp"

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

  Dual plus(LongDouble k) const { return {high + k + low, derivative}; }
  Parameter operator-() const { return {-high, -low, -derivative}; }
  bool is_pole() const { return high <= 0 && is_whole(high) && is_whole(low); }
};

// (value +- error) e^scale. The default knows nothing.
struct Approximation {
  Dual value = 0;
  Dual error{infinity, infinity};
  LongDouble scale = 0;

  static Approximation exactly(Dual value, LongDouble scale = 0) { return {value, 0, scale}; }
};

inline Dual size_of(Dual a) {
  return {std::fabs(a.value), std::fabs(a.derivative)};
}

Approximation operator+(const Approximation& a, const Approximation& b);
Approximation operator*(const Approximation& a, const Approximation& b);

// factor e^logarithm, where the logarithm is a sum of rounded terms.
class Prefactor {
 public:
  Prefactor& times(Dual factor);
  Prefactor& times_exp(Dual logarithm);
  Prefactor& times_gamma(const Parameter& p);
  Prefactor& over_gamma(const Parameter& p);
  // Gamma(b) / Gamma(b - a).
  Prefactor& times_gamma_ratio(const Parameter& b, const Parameter& a, const Parameter& b_less_a);

  bool is_zero() const { return factor_.value == 0 && factor_.derivative == 0; }
  Approximation approximation() const;

 private:
  Dual factor_ = 1;
  Dual factor_size_ = 1;
  Dual logarithm_ = 0;
  Dual logarithm_size_ = 0;
};

Dual sine_of_half_turns(const Parameter& p);
Dual cosine_of_half_turns(const Parameter& p);
LongDouble sign_of_gamma(const Parameter& p);

// What is asked of an approximation: its value or its derivative, times a weight.
struct Goal {
  bool is_derivative = false;
  LongDouble weight = 1;

  LongDouble part_of(Dual a) const { return is_derivative ? a.derivative : a.value; }

  // Whatever the error.
  double estimate(const Approximation& a) const;

  // Nothing, unless the result keeps the contract or surely overflows or underflows.
  std::optional<double> settle(const Approximation& a) const;
};

}  // namespace ndfn::math::hypergeometric
