// Floating point of a precision chosen at run time, for the rare steps of a careful path where 113
// bits are too few: a phase at a huge argument, or a series that cancels by thousands of bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "math/precise/long_double.hpp"

namespace ndfn::math {

// A result is cut to its left operand's number of words. The leading word may hold a single bit, so
// n words are right to 64 (n - 1) bits.
class Multiword {
 public:
  static constexpr int word_bits = 64;
  static constexpr int most_words = 160;
  static constexpr int exact_words = 72;  // hold any sum of products of two doubles

  // For a finite number.
  Multiword(LongDouble number = 0, int words = exact_words);
  Multiword(const Multiword& other) { *this = other; }
  Multiword& operator=(const Multiword& other);
  ~Multiword() = default;

  int words() const { return words_; }
  int words_in_use() const { return size_; }

  // The number is fraction() 2^exponent(). The fraction is 0, or from 2^-64 to 1 in size.
  LongDouble fraction() const;
  std::int64_t exponent() const { return word_bits * top(); }
  LongDouble rounded() const { return std::ldexp(fraction(), static_cast<int>(exponent())); }

  // What is left of the number's size after its whole part, and that part's lowest word.
  Multiword fractional_part() const;
  std::uint64_t units() const { return word_at(0); }

  friend Multiword operator+(const Multiword& a, const Multiword& b) { return a.plus(b, false); }
  friend Multiword operator-(const Multiword& a, const Multiword& b) { return a.plus(b, true); }
  friend Multiword operator*(const Multiword& a, const Multiword& b) { return a.times(b); }

 private:
  Multiword(const std::uint64_t* digits, int size, std::int64_t lowest, bool negative, int words);

  std::int64_t top() const { return lowest_ + size_; }
  std::uint64_t word_at(std::int64_t place) const;
  bool is_smaller_than(const Multiword& other) const;
  Multiword plus(const Multiword& other, bool subtract) const;
  Multiword times(const Multiword& other) const;

  std::int64_t lowest_ = 0;  // the place of the first digit
  int size_ = 0;
  int words_ = 0;
  bool negative_ = false;
  std::array<std::uint64_t, most_words> digits_;  // the first size_ are set, the lowest first
};

// For a positive number within the range of LongDouble.
Multiword sqrt(const Multiword& a);

// An angle as a whole number of right angles, of which the two lowest bits count, and a rest within
// pi / 4 of zero.
struct RightAngles {
  unsigned count;
  LongDouble rest;
};

// For an angle under 2^1600 in size. The rest is as accurate as the angle.
RightAngles in_right_angles(const Multiword& angle);

// How many words leave an angle of this size right to 2^-128.
int words_for_angle(LongDouble size);

struct SineCosine {
  LongDouble sine;
  LongDouble cosine;
};

SineCosine sine_and_cosine(RightAngles angle);

}  // namespace ndfn::math
