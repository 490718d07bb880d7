// Radii are rounded to nearest, so each step may understate one by 2^-53 of itself. Only their
// exponents are used.
#include "math/precise/ball.hpp"

#include <utility>

namespace ndfn::math {
namespace {

using Bound = BinaryScaled<double>;

// From a factor that is 0, or in [1/4, 2).
Bound normalised(Bound a) {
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

}  // namespace

template <class Operation>
Ball::Ball(Radius from_operands, Operation operation)
    : midpoint_(operation()), radius_(from_operands) {
  if (!midpoint_.was_rounded()) return;
  // Half a unit in the last place.
  const int last_place = midpoint_.exponent() - BigFloat::limb_bits * midpoint_.precision();
  radius_ = bound_sum(radius_, {0.5, last_place});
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

}  // namespace ndfn::math
