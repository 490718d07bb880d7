// The functions of a whole number's bits, in two's complement of unlimited width.
// Fractions take the careful path, as do numbers from 2^51 on, where rounding_shift stops working.
#pragma once

#include "math/core/exp.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::basic {

template <Lanes V>
NDFN_LANE Mask<V> is_small_whole(V x) {
  return (abs(x) < 0x1p51) & (rint(x) == x);
}

// A small whole number as a 64-bit integer, and back.
template <Lanes V>
NDFN_LANE typename V::Bits integer_of(V x) {
  return bits_of(x + rounding_shift) - bits_of(V(rounding_shift));
}

template <Lanes V>
NDFN_LANE V number_of(typename V::Bits integer) {
  return V::from_bits(integer + bits_of(V(rounding_shift))) - rounding_shift;
}

template <char Sign>
struct SmallBitwise {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_small_whole(x) & is_small_whole(y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    if constexpr (Sign == '&') return number_of<V>(integer_of(x) & integer_of(y));
    if constexpr (Sign == '|') return number_of<V>(integer_of(x) | integer_of(y));
    return number_of<V>(integer_of(x) ^ integer_of(y));
  }
};

// floor(x 2^(Direction n)), in which every step is exact. Adding 0 turns -0 into 0.
template <int Direction>
struct SmallShift {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V n) {
    return is_small_whole(x) & (n >= 0.0) & (n <= 64.0) & (rint(n) == n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V n) {
    return floor(x * power_of_two((Direction > 0 ? n : -n) + exponent_shift)) + 0.0;
  }
};

struct BitwiseAnd : Kernel<2, SmallBitwise<'&'>> {};
struct BitwiseOr : Kernel<2, SmallBitwise<'|'>> {};
struct BitwiseXor : Kernel<2, SmallBitwise<'^'>> {};
struct LeftShift : Kernel<2, SmallShift<1>> {};
struct RightShift : Kernel<2, SmallShift<-1>> {};

}  // namespace ndfn::math::basic
