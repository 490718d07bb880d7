// Binary floating point of up to 4096 bits, with a bound on its error. It adds and multiplies,
// which is all that a polynomial needs, and exact operands give an exact result while that fits.
#pragma once

#include <array>
#include <cstdint>

#include "math/precise/scaled.hpp"

namespace ndfn::math::polynomials {

// fraction 2^exponent, with a fraction of 0 or in [1/2, 1).
struct Bound {
  double fraction = 0;
  int exponent = 0;
};

class Ball {
 public:
  static constexpr int fewest_limbs = 4;
  static constexpr int most_limbs = 64;

  // A result keeps as many limbs of 64 bits as the more precise of its operands.
  explicit Ball(LongDouble finite = 0, int precision = fewest_limbs);

  Ball operator+(const Ball& other) const;
  Ball operator*(const Ball& other) const;

  Ball rounded_to(int precision) const;

  bool is_exactly_zero() const { return length_ == 0 && radius_.fraction == 0; }
  Scaled<LongDouble> midpoint() const;
  // 0 if the error is under 2^-60 of the value or under 2^negligible_exponent. Otherwise, how many
  // more limbs would bring it under the latter.
  int limbs_wanting(int negligible_exponent) const;

 private:
  using Digits = std::array<std::uint64_t, 2 * std::size_t{most_limbs}>;

  Bound size() const;
  std::uint64_t limb_at(int place) const;
  void keep_leading(const Digits& digits, int length, int place);

  std::array<std::uint64_t, most_limbs> limbs_{};  // least significant first
  int length_ = 0;
  int place_ = 0;  // the first limb counts units of 2^(64 place)
  int precision_;
  bool negative_ = false;
  Bound radius_;
};

}  // namespace ndfn::math::polynomials
