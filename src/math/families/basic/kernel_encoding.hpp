// The functions of a number's binary encoding. Subnormal numbers take the careful path.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::basic {

struct ExponentOfNormal {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_positive_normal(abs(x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exponent_of_field<V>(bits_of(abs(x)) >> 52);
  }
};

// x 2^n, where 2^n is a normal number, so that the product is rounded once.
struct TimesNormalPower {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*x*/, V n) {
    return (abs(n) <= 1022.0) & (rint(n) == n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V n) {
    return x * power_of_two(n + exponent_shift);
  }
};

// Neighbouring numbers of one sign have neighbouring encodings.
struct NextEncoding {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (abs(x) > 0.0) & (abs(x - y) > 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    return select(negate_by(y - x, x) > 0.0, V::from_bits(bits_of(x) + 1),
                  V::from_bits(bits_of(x) - 1));
  }
};

struct Logb : Kernel<1, ExponentOfNormal> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, -infinity).at(abs(x) == infinity, infinity);
  }
};

// Its limits are those of int32.
struct Ilogb : TakesNan<Kernel<1, ExponentOfNormal>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at((x == 0.0) | is_nan(x), -0x1p31).at(abs(x) == infinity, 0x1p31 - 1);
  }
};

struct Ldexp : Kernel<2, TimesNormalPower> {};
struct NextAfter : Kernel<2, NextEncoding> {};

}  // namespace ndfn::math::basic
