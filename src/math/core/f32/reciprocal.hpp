// Reciprocals of positive floats that are quicker than a division, and the same on every
// instruction set.
#pragma once

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

// Within 6%: negating an encoding nearly inverts its number. It is finite at 0.
template <Lanes V>
NDFN_LANE V guessed_reciprocal(V a) {
  constexpr std::uint32_t twice_one = 0x7f000000;
  constexpr std::uint32_t balance = (1U << 23) / 10;
  return V::from_bits((twice_one - balance) - bits_of(a));
}

// Within 2^-9: a step of Newton's method, whose error the constant centres.
template <Lanes V>
NDFN_LANE V rough_reciprocal(V a) {
  const V guess = guessed_reciprocal(a);
  return guess * neg_mul_add(a, guess, 2.0013);
}

}  // namespace ndfn::math
