// The phase needs every bit of zeta down to 2^-60, which is 1600 bits at the largest double. Past
// 113 they come from a square root in long arithmetic. Each few of them make an angle that long
// double holds exactly, and that the C library reduces exactly.
#include "math/families/airy/careful_zeta.hpp"

#include <array>
#include <cstdint>

#include "math/precise/quad.hpp"

namespace ndfn::math::airy {
namespace {

Pair<LongDouble> turned(Pair<LongDouble> point, LongDouble angle) {
  const LongDouble cosine = std::cos(angle);
  const LongDouble sine = std::sin(angle);
  return {point.first * cosine - point.second * sine, point.first * sine + point.second * cosine};
}

// The schoolbook square root, which takes two bits of a number for each bit that it gives.
class LongRoot {
 public:
  bool next_bit(std::uint64_t two_bits) {
    shift(rest_, 2, two_bits);
    Number trial = root_;
    shift(trial, 2, 1);
    std::uint64_t borrow = 0;
    for (std::size_t i = 0; i < trial.size(); ++i) {
      const std::uint64_t difference = rest_[i] - trial[i] - borrow;
      borrow = difference >> 63;
      trial[i] = difference & mask;
    }
    if (borrow == 0) rest_ = trial;
    shift(root_, 1, 1 - borrow);
    return borrow == 0;
  }

 private:
  static constexpr int width = 60;
  static constexpr std::uint64_t mask = (std::uint64_t{1} << width) - 1;
  using Number = std::array<std::uint64_t, 28>;  // least significant first

  static void shift(Number& number, int bits, std::uint64_t carry) {
    for (std::uint64_t& word : number) {
      const std::uint64_t shifted = word << bits | carry;
      word = shifted & mask;
      carry = shifted >> width;
    }
  }

  Number root_{};
  Number rest_{};
};

// With t = m 4^e and m a whole number under 2^54, zeta = 2 m 8^e sqrt(m / 9).
Pair<LongDouble> long_phase_of(LongDouble t) {
  constexpr int digit_bits = 10;  // so that a digit times m has 64
  const int e = std::ilogb(t) / 2 - 26;
  const auto m = static_cast<std::uint64_t>(std::ldexp(t, -2 * e));
  Pair<LongDouble> point{1, 0};
  LongRoot root;
  std::uint64_t remainder = 0;  // of the division by 9
  for (int place = 27; place + 3 * e > -120;) {
    std::uint64_t digit = 0;
    for (int i = 0; i < digit_bits; ++i) {
      --place;
      remainder = remainder % 9 * 4 + (place >= 0 ? (m >> 2 * place) & 3 : 0);
      digit = 2 * digit + (root.next_bit(remainder / 9) ? 1 : 0);
    }
    point = turned(point, std::ldexp(static_cast<LongDouble>(digit * m), place + 3 * e + 1));
  }
  return point;
}

}  // namespace

Pair<LongDouble> zeta_of(LongDouble t) {
  // One step of Newton's method is quicker than a square root in 113 bits.
  const quad::Real root = std::sqrt(t);
  const quad::Real zeta = (t - root * root / 3) * root;
  const auto high = static_cast<LongDouble>(zeta);
  return {high, static_cast<LongDouble>(zeta - high)};
}

Pair<LongDouble> phase_of(LongDouble t) {
  if (t >= 0x1p38L) return long_phase_of(t);
  const auto [high, low] = zeta_of(t);
  return turned(turned({1, 0}, high), low);
}

}  // namespace ndfn::math::airy
