// Floating point of a precision chosen at run time, for the rare steps of a careful path where 113
// bits are too few: a phase at a huge argument, or a series that cancels by thousands of bits.
// MPFR does the arithmetic.
#pragma once

#include <array>
#include <cstdint>

#include "math/precise/scaled.hpp"

namespace ndfn::math {

// A finite number. Its precision is a count of 64-bit limbs, and a result is rounded to nearest at
// the lesser precision of its operands. A number starts with the highest, so sums and products of
// a few doubles are exact until rounded_to() sets a working precision.
//
// The time of an operation depends on the limbs in use, not on the precision. The limbs lie in the
// object, so it takes nothing from the heap.
class BigFloat {
 public:
  static constexpr int limb_bits = 64;
  static constexpr int most_limbs = 160;

  BigFloat(LongDouble finite = 0);
  BigFloat(const BigFloat& other) { *this = other; }
  BigFloat& operator=(const BigFloat& other);
  ~BigFloat() = default;

  // 2 / pi in 32 limbs.
  static const BigFloat& two_over_pi();

  int precision() const { return precision_; }
  int limbs_in_use() const { return length_; }

  // Whether the operation that gave this number had to round it.
  bool was_rounded() const { return was_rounded_; }

  // The size is under 2^exponent(), and at least half of that unless it is 0.
  int exponent() const { return exponent_; }

  // The leading bits, with a factor that is 0 or from 1/2 to 1 in size.
  BinaryScaled<LongDouble> leading() const;

  friend bool is_zero(const BigFloat& a) { return a.length_ == 0; }

  friend BigFloat rounded_to(const BigFloat& a, int limbs);
  friend BigFloat nearest_whole(const BigFloat& a);

  friend BigFloat operator+(const BigFloat& a, const BigFloat& b);
  friend BigFloat operator-(const BigFloat& a, const BigFloat& b);
  friend BigFloat operator*(const BigFloat& a, const BigFloat& b);
  friend BigFloat operator/(const BigFloat& a, unsigned divisor);

  // These round to so many limbs, however long their operands are. The result must be finite.
  static BigFloat pi(int limbs);
  friend BigFloat quotient(const BigFloat& a, const BigFloat& b, int limbs);
  friend BigFloat root(const BigFloat& a, int limbs);
  friend BigFloat exp(const BigFloat& a, int limbs);
  friend BigFloat log(const BigFloat& a, int limbs);
  friend BigFloat log_gamma(const BigFloat& a, int limbs);  // of its size
  friend BigFloat sin_pi(const BigFloat& a, int limbs);
  friend BigFloat atan2(const BigFloat& y, const BigFloat& x, int limbs);

  // These two take no negative numbers. The second is the arithmetic-geometric mean.
  friend BigFloat sqrt(const BigFloat& a);
  friend BigFloat agm(const BigFloat& a, const BigFloat& b);

 private:
  class Mpfr;

  int precision_ = most_limbs;
  int exponent_ = 0;
  int first_ = 0;
  int length_ = 0;
  bool negative_ = false;
  bool was_rounded_ = false;
  // Those in use start at first_, with the least significant. The others are not set.
  std::array<std::uint64_t, most_limbs> limbs_;
};

}  // namespace ndfn::math
