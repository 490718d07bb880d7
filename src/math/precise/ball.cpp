#include "math/precise/ball.hpp"

namespace ndfn::math::polynomials {
namespace {

__extension__ using TwoLimbs = unsigned __int128;

int greater_of(int a, int b) {
  return a > b ? a : b;
}

Bound bound_of(double number, int exponent) {
  int more = 0;
  const double fraction = std::frexp(number, &more);
  return {fraction, exponent + more};
}

Bound bound_product(Bound a, Bound b) {
  return bound_of(a.fraction * b.fraction, a.exponent + b.exponent);
}

Bound bound_sum(Bound a, Bound b) {
  if (a.fraction == 0) return b;
  if (b.fraction == 0) return a;
  const Bound large = a.exponent > b.exponent ? a : b;
  const Bound small = a.exponent > b.exponent ? b : a;
  const int gap = large.exponent - small.exponent;
  if (gap > 60) return large;
  const double shifted = small.fraction / static_cast<double>(std::int64_t{1} << gap);
  return bound_of(large.fraction + shifted, large.exponent);
}

Bound unit_at(int place) {
  return {0.5, 64 * place + 1};
}

// Adds factor times the limbs to `sum`, and returns the carry.
std::uint64_t add_multiple(std::uint64_t* sum, const std::uint64_t* limbs, int length,
                           std::uint64_t factor) {
  // Sums of numbers of very different sizes are mostly zeros.
  if (factor == 0) return 0;
  TwoLimbs carry = 0;
  for (int j = 0; j < length; ++j, carry >>= 64) {
    carry += TwoLimbs{factor} * limbs[j] + sum[j];
    sum[j] = static_cast<std::uint64_t>(carry);
  }
  return static_cast<std::uint64_t>(carry);
}

}  // namespace

Ball::Ball(LongDouble finite, int precision) : precision_(precision), negative_(finite < 0) {
  if (finite == 0) return;
  LongDouble rest = std::fabs(finite);
  int place = 0;
  for (; rest >= 0x1p64L; ++place) rest *= 0x1p-64L;
  for (; rest < 1; --place) rest *= 0x1p64L;
  // Three limbs hold a LongDouble of up to 113 bits.
  Digits digits;
  for (int i = 2; i >= 0; --i) {
    digits[i] = rest == 0 ? 0 : static_cast<std::uint64_t>(rest);
    rest = (rest - static_cast<LongDouble>(digits[i])) * 0x1p64L;
  }
  keep_leading(digits, 3, place - 2);
}

void Ball::keep_leading(const Digits& digits, int length, int place) {
  while (length > 0 && digits[length - 1] == 0) --length;
  int first = 0;
  while (first < length && digits[first] == 0) ++first;
  if (length - first > precision_) {
    first = length - precision_;
    radius_ = bound_sum(radius_, unit_at(place + first));
  }
  length_ = length - first;
  place_ = length_ == 0 ? 0 : place + first;
  for (int i = 0; i < length_; ++i) limbs_[i] = digits[first + i];
}

Ball Ball::rounded_to(int precision) const {
  Ball rounded = *this;
  rounded.precision_ = precision;
  Digits digits;
  for (int i = 0; i < length_; ++i) digits[i] = limbs_[i];
  rounded.keep_leading(digits, length_, place_);
  return rounded;
}

std::uint64_t Ball::limb_at(int place) const {
  return place >= place_ && place < place_ + length_ ? limbs_[place - place_] : 0;
}

Bound Ball::size() const {
  const int top = place_ + length_ - 1;
  return bound_of(
      static_cast<double>(limb_at(top)) + 0x1p-64 * static_cast<double>(limb_at(top - 1)),
      64 * top);
}

Scaled<LongDouble> Ball::midpoint() const {
  const int top = place_ + length_ - 1;
  const LongDouble leading =
      static_cast<LongDouble>(limb_at(top)) + 0x1p-64L * static_cast<LongDouble>(limb_at(top - 1));
  return {negative_ && length_ > 0 ? -leading : leading, 64 * top};
}

int Ball::limbs_wanting(int negligible_exponent) const {
  if (radius_.fraction == 0 || radius_.exponent < negligible_exponent) return 0;
  if (length_ > 0 && radius_.exponent < size().exponent - 60) return 0;
  return (radius_.exponent - negligible_exponent) / 64 + 2;
}

Ball Ball::operator+(const Ball& other) const {
  Ball sum(0, greater_of(precision_, other.precision_));
  sum.radius_ = bound_sum(radius_, other.radius_);
  // A zero has no place of its own.
  const Ball& a = length_ > 0 ? *this : other;
  const Ball& b = other.length_ > 0 ? other : *this;
  const int top = greater_of(a.place_ + a.length_, b.place_ + b.length_) + 1;
  const int lowest = a.place_ < b.place_ ? a.place_ : b.place_;
  const int bottom = greater_of(lowest, top - sum.precision_ - 2);
  if (bottom > lowest) sum.radius_ = bound_sum(sum.radius_, unit_at(bottom));

  // A difference is taken in two's complement, and negated if it comes out negative.
  const bool subtract = negative_ != other.negative_;
  const std::uint64_t flip = subtract ? ~std::uint64_t{0} : 0;
  const int length = top - bottom;
  Digits digits;
  TwoLimbs carry = subtract ? 1 : 0;
  for (int i = 0; i < length; ++i, carry >>= 64) {
    carry += TwoLimbs{limb_at(bottom + i)} + (other.limb_at(bottom + i) ^ flip);
    digits[i] = static_cast<std::uint64_t>(carry);
  }
  const bool borrowed = subtract && carry == 0;
  carry = 1;
  for (int i = 0; borrowed && i < length; ++i, carry >>= 64) {
    carry += ~digits[i];
    digits[i] = static_cast<std::uint64_t>(carry);
  }
  sum.negative_ = negative_ != borrowed;
  sum.keep_leading(digits, length, bottom);
  return sum;
}

Ball Ball::operator*(const Ball& other) const {
  Ball product(0, greater_of(precision_, other.precision_));
  product.negative_ = negative_ != other.negative_;
  if (radius_.fraction != 0) {
    product.radius_ = bound_product(radius_, bound_sum(other.size(), other.radius_));
  }
  if (other.radius_.fraction != 0) {
    product.radius_ = bound_sum(product.radius_, bound_product(size(), other.radius_));
  }
  Digits digits;
  for (int j = 0; j < other.length_; ++j) digits[j] = 0;
  for (int i = 0; i < length_; ++i) {
    digits[i + other.length_] =
        add_multiple(&digits[i], other.limbs_.data(), other.length_, limbs_[i]);
  }
  product.keep_leading(digits, length_ + other.length_, place_ + other.place_);
  return product;
}

}  // namespace ndfn::math::polynomials
