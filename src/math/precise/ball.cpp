// Radii are rounded to nearest, so each step may understate one by 2^-53 of itself. Only their
// exponents are used.
#include "math/precise/ball.hpp"

#include <algorithm>
#include <utility>

namespace ndfn::math {
namespace {

using Bound = BinaryScaled<double>;

// Beyond the exponent of any number that is known at all.
constexpr int vast_exponent = 1 << 27;

// From a factor that is 0, or in [1/4, 2).
Bound normalised(Bound a) {
  a.exponent = std::min(a.exponent, vast_exponent);
  if (a.factor >= 1) return {a.factor / 2, a.exponent + 1};
  return a.factor < 0.5 ? Bound{a.factor * 2, a.exponent - 1} : a;
}

Bound bound_sum(Bound a, Bound b) {
  if (a.factor == 0) return b;
  if (b.factor == 0) return a;
  if (a.exponent < b.exponent) std::swap(a, b);
  const int shift = a.exponent - b.exponent;
  if (shift > 60) return a;
  const double addend = b.factor / static_cast<double>(std::int64_t{1} << shift);
  return normalised({a.factor + addend, a.exponent});
}

Bound bound_on(const BigFloat& a) {
  const auto [factor, exponent] = a.leading();
  return normalised({std::fabs(static_cast<double>(factor)), exponent});
}

// Twice a / |b|, which allows for a b that is up to a quarter off.
Bound over(Bound a, const BigFloat& b) {
  return {a.factor, a.exponent - b.exponent() + 2};
}

}  // namespace

template <class Operation>
Ball::Ball(Radius from_operands, Operation operation)
    : midpoint_(operation()), radius_(from_operands) {
  if (!midpoint_.was_rounded()) return;
  // Half a unit in the last place.
  const int last_place = midpoint_.exponent() - BigFloat::limb_bits * midpoint_.precision();
  radius_ = bound_sum(radius_, {0.5, last_place});
}

template <class Operation>
Ball Ball::of(Radius from_operands, Operation operation) {
  Ball result(from_operands, operation);
  result.midpoint_ = rounded_to(result.midpoint_, BigFloat::most_limbs);
  return result;
}

Ball Ball::unknown() {
  return Ball().widened(vast_exponent);
}

Ball Ball::pi(int limbs) {
  return of({0}, [&] { return BigFloat::pi(limbs); });
}

LongDouble Ball::fraction() const {
  return unscaled((midpoint_ - nearest_whole(midpoint_)).leading());
}

bool Ball::is_whole() const {
  return radius_.factor == 0 && is_zero(midpoint_ - nearest_whole(midpoint_));
}

int Ball::size_exponent() const {
  const Bound size = bound_sum(bound_on(midpoint_), radius_);
  return size.factor == 0 ? -vast_exponent : size.exponent;
}

int Ball::right_bits() const {
  if (radius_.factor == 0) return vast_exponent;
  return is_zero(midpoint_) ? 0 : midpoint_.exponent() - 1 - radius_.exponent;
}

Ball Ball::widened(int exponent) const {
  Ball result = *this;
  result.radius_ = bound_sum(radius_, {0.5, exponent + 1});
  return result;
}

int Ball::limbs_wanting(int harmless_exponent) const {
  if (radius_.factor == 0 || radius_.exponent < harmless_exponent) return 0;
  if (!is_zero(midpoint_) && radius_.exponent < midpoint_.exponent() - 60) return 0;
  return (radius_.exponent - harmless_exponent) / BigFloat::limb_bits + 2;
}

Ball rounded_to(const Ball& a, int limbs) {
  return {a.radius_, [&] { return rounded_to(a.midpoint_, limbs); }};
}

Ball operator+(const Ball& a, const Ball& b) {
  return {bound_sum(a.radius_, b.radius_), [&] { return a.midpoint_ + b.midpoint_; }};
}

// (a +- r) (b +- s) is within r (|b| + s) + |a| s of a b.
Ball operator*(const Ball& a, const Ball& b) {
  Bound radius{0};
  if (a.radius_.factor != 0) {
    radius = normalised(a.radius_ * bound_sum(bound_on(b.midpoint_), b.radius_));
  }
  if (b.radius_.factor != 0) {
    radius = bound_sum(radius, normalised(bound_on(a.midpoint_) * b.radius_));
  }
  return {radius, [&] { return a.midpoint_ * b.midpoint_; }};
}

Ball quotient(const Ball& a, const Ball& b, int limbs) {
  if (is_zero(b) || b.right_bits() < 2) return Ball::unknown();
  const Bound from_b = over(normalised(b.radius_ * bound_on(a.midpoint_)), b.midpoint_);
  return Ball::of(over(bound_sum(a.radius_, from_b), b.midpoint_),
                  [&] { return quotient(a.midpoint_, b.midpoint_, limbs); });
}

Ball root(const Ball& a, int limbs) {
  if (a.right_bits() < 2) return Ball::unknown();
  return Ball::of({a.radius_.factor, a.radius_.exponent - a.midpoint_.exponent() / 2 + 1},
                  [&] { return root(a.midpoint_, limbs); });
}

Ball exp(const Ball& a, int limbs) {
  if (a.radius_.factor != 0 && a.radius_.exponent > 0) return Ball::unknown();
  const Ball power = Ball::of({0}, [&] { return exp(a.midpoint_, limbs); });
  return a.radius_.factor == 0 ? power
                               : power.widened(power.size_exponent() + a.radius_.exponent + 1);
}

Ball log(const Ball& a, int limbs) {
  if (is_zero(a) || a.right_bits() < 2) return Ball::unknown();
  const BigFloat size = a.midpoint_ * std::copysign(1.0L, a.midpoint().factor);
  return Ball::of(over(a.radius_, a.midpoint_), [&] { return log(size, limbs); });
}

Ball log_gamma(const Ball& a, int limbs) {
  if (a.radius_.factor != 0) return Ball::unknown();
  return Ball::of({0}, [&] { return log_gamma(a.midpoint_, limbs); });
}

Ball sin_pi(const Ball& a, int limbs) {
  // MPFR is slow beside a zero other than 0.
  const BigFloat whole = nearest_whole(a.midpoint_);
  const BigFloat fraction = (a.midpoint_ - whole) * ((Ball(whole) * 0.5L).is_whole() ? 1 : -1);
  return Ball::of({a.radius_.factor, a.radius_.exponent + 2},
                  [&] { return sin_pi(fraction, limbs); });
}

Ball atan2(const Ball& y, const Ball& x, int limbs) {
  const Ball& larger = y.size_exponent() > x.size_exponent() ? y : x;
  if (larger.right_bits() < 2) return Ball::unknown();
  return Ball::of(over(bound_sum(y.radius_, x.radius_), larger.midpoint_),
                  [&] { return atan2(y.midpoint_, x.midpoint_, limbs); });
}

}  // namespace ndfn::math
