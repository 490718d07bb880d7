// The functions of a number's binary encoding. Subnormal numbers take the careful path.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/kernel/adapted_regions.hpp"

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

// x 2^n in three products, of which the last is by 2^1022 or 2^-1022. If an earlier one is rounded,
// the result is inf or 0 anyway. Doubles span under 2100 powers of two.
struct TimesFarPower {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*x*/, V n) {
    return (abs(n) > 1022.0) & is_whole_number(n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V n) {
    const V last = copysign(V(1022.0), n);
    const V rest = copysign(at_most(abs(n), 2100), n) - last;
    return scale_in_two_steps(x, rest + exponent_shift) * power_of_two(last + exponent_shift);
  }
};

// Neighbouring numbers of one sign have neighbouring encodings. As doubles, the normal numbers of a
// shorter format have encodings that are `step` apart.
template <int FractionBits, int HighestExponent>
struct NextEncoding {
  static constexpr std::uint64_t step = std::uint64_t{1} << (52 - FractionBits);

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    if constexpr (step == 1) return (abs(x) > 0.0) & (abs(x - y) > 0.0);
    const V least_normal = power_of_two(V(exponent_shift + (1 - HighestExponent)));
    const V highest_power = power_of_two(V(exponent_shift + HighestExponent));
    return (abs(x) > least_normal) & (abs(x) < highest_power) & (abs(x - y) > 0.0) &
           (V::from_bits(bits_of(x) & ~(step - 1)) == x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    return select(negate_by(y - x, x) > 0.0, V::from_bits(bits_of(x) + step),
                  V::from_bits(bits_of(x) - step));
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

struct Ldexp : Kernel<2, TimesNormalPower, AtFullGrade<TimesFarPower>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V /*x*/, V n) {
    return Edges<V>().undefined(!is_whole_number(n));
  }
};

struct NextAfter : Kernel<2, NextEncoding<52, 1023>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    return Edges<V>().at(x == 0.0, copysign(V(0x1p-1074), y)).at(x == y, y);
  }
};

struct NextAfterFloat32 : Kernel<2, NextEncoding<23, 127>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    return Edges<V>()
        .at(x == 0.0, copysign(V(0x1p-149), y))
        .at(abs(x) == infinity, copysign(V(0x1p128 - 0x1p104), x))
        .at(x == y, y);
  }
};

}  // namespace ndfn::math::basic
