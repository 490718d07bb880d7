// The functions of a whole number's bits, in two's complement of unlimited width.
// Numbers from 2^51 on, where rounding_shift stops working, take the careful path.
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

// floor(x 2^(Direction n)), in which every step is exact. Adding 0 turns -0 into 0. From
// n = 1024 on, any x but 0 overflows to the left, and from 51 on it leaves only its sign to the
// right.
template <int Direction>
struct SmallShift {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V n) {
    return is_small_whole(x) & is_count(n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V n) {
    if constexpr (Direction < 0)
      return floor(x * power_of_two(exponent_shift - at_most(n, 64))) + 0.0;
    return (x + x) * power_of_two(at_most(n, 1024) + (exponent_shift - 1)) + 0.0;
  }
};

template <char Sign>
struct Bitwise : Kernel<2, SmallBitwise<Sign>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    return Edges<V>().undefined(!(is_whole_number(x) & is_whole_number(y)));
  }
};

template <int Direction>
struct Shift : Kernel<2, SmallShift<Direction>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V n) {
    return Edges<V>().undefined(!(is_whole_number(x) & is_count(n)));
  }
};

struct BitwiseAnd : Bitwise<'&'> {};
struct BitwiseOr : Bitwise<'|'> {};
struct BitwiseXor : Bitwise<'^'> {};
struct LeftShift : Shift<1> {};
struct RightShift : Shift<-1> {};

}  // namespace ndfn::math::basic
