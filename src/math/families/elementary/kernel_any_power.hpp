// The last step of an exponential whose result may overflow or underflow, on doubles or floats.
#pragma once

#include <limits>

#include "math/lanes/lanes.hpp"

namespace ndfn::math::elementary {

// x, brought within `size` of 0.
template <Lanes V>
NDFN_LANE V within(V x, double size) {
  return at_least(at_most(x, size), -size);
}

// u 2^k, for u near 1 and a k that is at most 60 beyond the exponents of normal numbers. `shifted`
// is k plus the exponent shift of core/exp.hpp or core/f32/exp.hpp.
//
// A product that is subnormal is many times slower on Intel's processors. So for k < 0 this forms
// t = u 2^(k + 64). With c for 2^64 times the least normal number, t + max(t, c) then has the
// result's encoding, but for 65 in its exponent field.
template <Lanes V>
NDFN_LANE V times_any_power(V u, V shifted, double shift) {
  using Limits = std::numeric_limits<typename V::Number>;
  constexpr int fraction_bits = Limits::digits - 1;
  constexpr double c = Limits::min() * 0x1p64;
  const Mask<V> is_small = shifted < shift;
  const V lifted = shifted + select(is_small, V(64.0), V(-64.0));
  const V t = u * V::from_bits(bits_of(lifted) << fraction_bits);
  return select(is_small, V::from_bits(bits_of(t + at_least(t, c)) - bits_of(V(c))), t * 0x1p64);
}

}  // namespace ndfn::math::elementary
