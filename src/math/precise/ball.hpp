// A BigFloat with a bound on its error. It adds and multiplies, which is all that a polynomial
// needs, and exact operands give an exact result while that fits in the precision.
#pragma once

#include "math/precise/big_float.hpp"

namespace ndfn::math {

class Ball {
 public:
  Ball(LongDouble finite = 0) : midpoint_(finite) {}

  BinaryScaled<LongDouble> midpoint() const { return midpoint_.leading(); }

  // 0 if the error is under 2^-60 of the value or under 2^harmless_exponent. Otherwise, how many
  // more limbs would bring it under the latter.
  int limbs_wanting(int harmless_exponent) const;

  friend Ball rounded_to(const Ball& a, int limbs);
  friend Ball operator+(const Ball& a, const Ball& b);
  friend Ball operator*(const Ball& a, const Ball& b);

 private:
  // The factor is 0, or in [1/2, 1).
  using Radius = BinaryScaled<double>;

  // `operation` gives the midpoint. Its rounding is added to the error of its operands.
  template <class Operation>
  Ball(Radius from_operands, Operation operation);

  BigFloat midpoint_;
  Radius radius_{0};
};

}  // namespace ndfn::math
