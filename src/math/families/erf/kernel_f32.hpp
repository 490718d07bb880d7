// The f32 regions of erf and its scaled relatives.
//
//   erf, dawsn   a table
//   erfc, ndtr   a Gaussian times a table, or 0; not where the result is subnormal
//   erfcx        a table, and 2 exp(x^2) less that for a negative x
#pragma once

#include "math/core/f32/exp.hpp"
#include "math/core/f32/piecewise.hpp"
#include "math/families/erf/careful.hpp"
#include "math/families/erf/careful_methods.hpp"

namespace ndfn::math::erf {

// erfc is under 2^-25 at `saturated`, so from there on erf rounds to 1 as a float.
struct F32ErfPieces {
  static constexpr F32Grid grid{4, 4, 3, short_table_rows};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 1;
  static constexpr double saturated = 3.9375;
  static LongDouble value(LongDouble x) { return std::erf(x); }
};

struct F32DawsonPieces {
  static constexpr F32Grid grid{2, 2, 3};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 0.75;
  static LongDouble value(LongDouble x) { return dawsn(x); }
};

// A tail is exp(-rate x^2) times this table. It is over 2^-125 up to `normal`, and so a normal
// float. From `vanished` on it is under 2^-151, and rounds to 0.
struct F32ErfcTail {
  static constexpr F32Grid grid{1, 1, 3};
  static constexpr std::size_t degree = 5;
  static LongDouble value(LongDouble x) { return erfcx(x); }
  static constexpr double total = 2;
  static constexpr double rate = 1;
  static constexpr double normal = 9.125;
  static constexpr double vanished = 10.125;
};

struct F32NormalTail {
  static constexpr F32Grid grid{1, 1, 3};
  static constexpr std::size_t degree = 5;
  static LongDouble value(LongDouble x) { return erfcx(x / root_two) / 2; }
  static constexpr double total = 1;
  static constexpr double rate = 0.5;
  static constexpr double normal = 12.875;
  static constexpr double vanished = 14.25;
};

// exp(factor x^2), for a factor that is plus or minus a power of two.
template <Lanes V>
NDFN_LANE F32Exp<V> f32_gaussian(double factor, V x) {
  const auto [high, low] = exact_product(factor * x, x);
  return f32_exp(high, low);
}

// The tail at Sign x.
template <class Tail, int Sign>
struct F32Tail : UsesF32Pieces<Tail> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Sign > 0 ? (x <= Tail::normal) | (x >= Tail::vanished)
                    : (x >= -Tail::normal) | (x <= -Tail::vanished);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V size = at_most(abs(x), Tail::normal);
    const F32Exp<V> gaussian = f32_gaussian(-Tail::rate, size);
    const V scale = select(abs(x) > Tail::normal, V(0.0), gaussian.scale);
    const V unscaled = unscaled_product(gaussian, F32Tail::look_up(table, size));
    return select(Sign > 0 ? x < 0.0 : x > 0.0, neg_mul_add(unscaled, scale, Tail::total),
                  unscaled * scale);
  }
};

struct F32ErfcxPieces {
  static constexpr F32Grid grid{1, 1, 2};
  static constexpr std::size_t degree = 6;
  static LongDouble value(LongDouble x) { return erfcx(x); }
};

struct F32Erfcx : UsesF32Pieces<F32ErfcxPieces> {
  // erfcx(-x) is 2^124.4 at the first of these, and 2^131.2 at the second. Floats end at 2^128.
  static constexpr double finite = 9.25;
  static constexpr double overflowed = 9.5;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return ends_above(x) & ((x >= -finite) | (x <= -overflowed));
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V size = abs(at_least(x, -finite));
    const Extended<V> at_size = look_up(table, size);
    // erfcx(-size) = 2 exp(size^2) - erfcx(size).
    const F32Exp<V> exp_square = f32_gaussian(1, at_most(size, finite));
    const auto [high, low] = exp_square.unscaled();
    const V twice = exp_square.scale + exp_square.scale;
    const Extended<V> leading = ordered_sum(twice * high, -at_size.high);
    const V reflected = leading.high + mul_add(twice, low, leading.low - at_size.low);
    return select(x < 0.0, select(x < -finite, V(infinity), reflected), at_size.high + at_size.low);
  }
};

}  // namespace ndfn::math::erf
