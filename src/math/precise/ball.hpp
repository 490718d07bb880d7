// A BigFloat with a bound on its error. Exact operands give an exact sum or product while that fits
// in the precision. Where an operand's error reaches a singularity, the result's bound is vast.
#pragma once

#include "math/precise/big_float.hpp"

namespace ndfn::math {

class Ball {
 public:
  Ball(LongDouble finite = 0) : midpoint_(finite) {}

  explicit Ball(const BigFloat& exact) : midpoint_(rounded_to(exact, BigFloat::most_limbs)) {}

  static Ball pi(int limbs);

  BinaryScaled<LongDouble> midpoint() const { return midpoint_.leading(); }
  const BigFloat& exact_midpoint() const { return midpoint_; }
  LongDouble rough() const { return unscaled(midpoint()); }

  // The midpoint less its nearest whole number.
  LongDouble fraction() const;
  bool is_whole() const;
  friend bool is_zero(const Ball& a) { return is_zero(a.midpoint_) && a.radius_.factor == 0; }

  // Every number in the ball is under 2 to this power in size.
  int size_exponent() const;
  // How many leading bits are right. It is not positive if the ball may hold 0 and more.
  int right_bits() const;
  // With 2^exponent more error.
  Ball widened(int exponent) const;

  // 0 if the error is under 2^-60 of the value or under 2^harmless_exponent. Otherwise, how many
  // more limbs would bring it under the latter.
  int limbs_wanting(int harmless_exponent) const;

  friend Ball rounded_to(const Ball& a, int limbs);
  friend Ball operator+(const Ball& a, const Ball& b);
  friend Ball operator*(const Ball& a, const Ball& b);
  friend Ball operator-(const Ball& a) { return a * -1; }
  friend Ball operator-(const Ball& a, const Ball& b) { return a + -b; }

  // These round to so many limbs, but leave the later sums and products exact.
  friend Ball quotient(const Ball& a, const Ball& b, int limbs);
  friend Ball root(const Ball& a, int limbs);
  friend Ball exp(const Ball& a, int limbs);        // for |a| <= 2^21
  friend Ball log(const Ball& a, int limbs);        // of its size
  friend Ball log_gamma(const Ball& a, int limbs);  // of its size, at an exact a that is no pole
  friend Ball sin_pi(const Ball& a, int limbs);
  friend Ball atan2(const Ball& y, const Ball& x, int limbs);  // beside no cut

 private:
  // The factor is 0, or in [1/2, 1).
  using Radius = BinaryScaled<double>;

  // `operation` gives the midpoint. Its rounding is added to the error of its operands.
  template <class Operation>
  Ball(Radius from_operands, Operation operation);

  static Ball unknown();

  // The same, for an operation that does not set the working precision.
  template <class Operation>
  static Ball of(Radius from_operands, Operation operation);

  BigFloat midpoint_;
  Radius radius_{0};
};

}  // namespace ndfn::math
