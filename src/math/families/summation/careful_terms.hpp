// Formulas in ball arithmetic, which are worked in more limbs until their result is settled. Their
// parameters are exact, so a distance from a pole is never lost. Derivatives come from differences.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "math/precise/ball.hpp"

namespace ndfn::math::summation {

using Term = ExpScaled<Ball>;
// Empty if a method does not apply, or would take too long.
using Found = std::optional<Term>;

Found operator*(const Found& a, const Found& b);

inline Found exactly(const Ball& factor) {
  return Term{factor, 0};
}

// A number that overflows, with the sign of this one.
inline Found infinite(const Found& sign) {
  return sign ? Found(Term{std::copysign(1.0L, sign->factor.midpoint().factor), 1e5L}) : sign;
}

inline bool is_pole(const Ball& x) {
  return x.rough() <= 0 && x.is_whole();
}

// How many bits after the point tell x from the nearest whole number; 0 for a whole one.
int fineness(const Ball& x);

// The precision of one attempt, and the work that is left for an element. Work is counted in
// nominal nanoseconds, so that a result does not depend on the clock. The limit keeps an element
// under 10 ms, which tests/tools/slowest.cpp checks.
class Effort {
 public:
  Effort(int limbs, std::int64_t& work_left) : limbs_(limbs), work_left_(&work_left) {}

  int limbs() const { return limbs_; }
  Effort with_more(int limbs) const { return {limbs_ + limbs, *work_left_}; }

  // False, at no cost, if there is not so much left.
  bool spend(double work) const;

  Found sum(const Found& a, const Found& b) const;
  Found over(const Found& a, const Ball& b) const;
  Found gamma(const Ball& x) const;
  Found over_gamma(const Ball& x) const;
  // |base|^exponent.
  Found power(const Ball& base, const Ball& exponent) const;
  Found root_of_pi() const { return exactly(root(Ball::pi(limbs_), limbs_)); }

  // The limit at 0 of a formula whose terms have simple poles there. Its parameters have no more
  // than that fineness.
  Found limit_of(const std::function<Found(const Effort&, const Ball&)>& formula, int finest) const;

  // A formula that is 1 + p^power g(p) for a smooth g, with a power of 1 or -1. At a tiny p, it
  // follows from a less tiny one, which takes fewer limbs.
  Found about_one(const Ball& p, int power, const std::function<Found(const Ball&)>& formula) const;

 private:
  int limbs_;
  std::int64_t* work_left_;
};

// A function at its arguments, one of which has moved by an exact amount.
using Method = std::function<Found(const Effort&, const Ball& move)>;

struct Methods {
  Method exact;   // as precise as it is asked to be
  Method coarse;  // within about 2^-56 of its terms, for where the other has no result; may be null

  Methods times(const Found& factor) const;
};

// These give NaN if neither method settles the result. The function has no singularity within
// `reach` of the moving argument, and is about as smooth as a polynomial over a size that is `size`
// or less.
double value_by(const Methods& methods);
double derivative_by(const Methods& methods, LongDouble reach, LongDouble size,
                     bool is_simple = false);

// Small multiples of 1/64. At such arguments a derivative that is lost in the rounding is exactly
// 0, unless the function has exponentially small parts.
bool are_simple(std::initializer_list<double> arguments);

// The same for one number.
std::optional<LongDouble> settle(const Found& found, int bits);

}  // namespace ndfn::math::summation
