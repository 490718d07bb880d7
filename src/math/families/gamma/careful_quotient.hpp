// Quotients of gamma functions on the whole line. The reflection (DLMF 5.5.3) makes every argument
// positive, and leaves sines that hold the signs, the zeros and the poles.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::gamma {

// An argument p + q + shift, for doubles p and q and a small whole shift. It is kept in parts, as
// even a long double would round away its distance from a pole.
class Sum {
 public:
  explicit Sum(Wide p, Wide q = 0, int shift = 0);

  Wide value() const { return value_; }
  bool is_pole() const { return value_ <= 0 && sine() == 0; }

  // Of pi times the sum.
  Wide sine() const;
  Wide cosine() const;

  // 1 less this and the other, with the large parts cancelled first.
  Wide gap_to_mirror_of(const Sum& other) const;

  // With its sine replaced by that sine's derivative. At a zero which this argument's pole causes,
  // a quotient then gives its own derivative in the argument.
  Sum differentiated() const;

 private:
  Wide fraction() const;
  Wide parity() const;

  Wide p_;
  Wide q_;
  int shift_;
  Wide value_;
  bool differentiated_ = false;
};

// exp(log) above / below. `above` is 0 at a zero, and `below` at a pole.
struct Factors {
  Wide log;
  Wide above = 1;
  Wide below = 1;

  // NaN at a pole.
  Wide times(Wide factor) const;
};

// Gamma(y) / Gamma(x), where y = x + m. Where both are poles, it is the limit in x.
Factors rising_factors(const Sum& x, const Sum& y, Wide m);

// B(a, b), where sum = a + b. Where the poles of one argument and the sum cancel, it is the limit
// in that argument.
Factors beta_factors(const Sum& a, const Sum& b, const Sum& sum);

// digamma(y) - digamma(x), where y = x + m. Where both are poles, it is the limit in x; where one
// is, NaN.
Wide digamma_gap(const Sum& x, const Sum& y, const Sum& m);

Wide digamma_at(const Sum& x);

}  // namespace ndfn::math::gamma
