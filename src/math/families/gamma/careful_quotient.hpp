// Quotients of gamma functions on the whole line. The reflection (DLMF 5.5.3) makes every argument
// positive, and leaves sines that hold the signs, the zeros and the poles.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::gamma {

// An argument p + q + shift, for doubles p and q and a small whole shift. It is kept in parts, as
// even a long double would round away its distance from a pole.
class Sum {
 public:
  explicit Sum(LongDouble p, LongDouble q = 0, int shift = 0);

  LongDouble value() const { return value_; }
  bool is_pole() const { return value_ <= 0 && sine() == 0; }

  Sum plus_one() const { return Sum(p_, q_, shift_ + 1); }

  // Of pi times the sum.
  LongDouble sine() const;
  LongDouble cosine() const;

  // 1 less this and the other, with the large parts cancelled first.
  LongDouble complement_with(const Sum& other) const;

  // With its sine replaced by that sine's derivative. At a zero which this argument's pole causes,
  // a quotient then gives its own derivative in the argument.
  Sum differentiated() const;

 private:
  LongDouble fraction() const;
  LongDouble parity() const;

  LongDouble p_;
  LongDouble q_;
  int shift_;
  LongDouble value_;
  bool differentiated_ = false;
};

// exp(log) numerator / denominator. It is not an ExpScaled, because a zero of the numerator must be
// told from a pole, where the denominator is 0, and a reciprocal exchanges the two.
struct Factors {
  LongDouble log;
  LongDouble numerator = 1;
  LongDouble denominator = 1;

  // NaN at a pole.
  LongDouble times(LongDouble factor) const;
};

// Gamma(y) / Gamma(x), where y = x + m. Where both are poles, it is the limit in x.
Factors rising_factors(const Sum& x, const Sum& y, LongDouble m);

// B(a, b), where sum = a + b. Where the poles of one argument and the sum cancel, it is the limit
// in that argument.
Factors beta_factors(const Sum& a, const Sum& b, const Sum& sum);

// binom(n, k) times a factor, where chosen = k + 1 and others = n - k + 1.
LongDouble binom_times(double n, const Sum& chosen, const Sum& others, LongDouble factor);

// digamma(y) - digamma(x), where y = x + m. Where both are poles, it is the limit in x; where one
// is, NaN.
LongDouble digamma_difference(const Sum& x, const Sum& y, const Sum& m);

LongDouble digamma_at(const Sum& x);

}  // namespace ndfn::math::gamma
