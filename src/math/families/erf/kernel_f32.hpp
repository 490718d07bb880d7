// The f32 regions of erf and its scaled relatives.
//
//   erf, dawsn   a small table
//   erfc, ndtr   a Gaussian times a table, or 0; not where the result is subnormal
//   erfcx        a table, and 2 exp(x^2) less that for a negative x
#pragma once

#include "math/core/f32/exp.hpp"
#include "math/core/f32/piecewise.hpp"
#include "math/families/erf/careful.hpp"
#include "math/families/erf/careful_methods.hpp"

namespace ndfn::math::erf {

struct F32ErfPieces {
  static constexpr F32Grid grid{4, 4, 5};
  static constexpr std::size_t degree = 5;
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

// A tail is exp(-rate x^2) times this table. It is a normal float up to `normal`, and 0 from
// `vanished` on.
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
  static constexpr double finite = 9.25;
  static constexpr double overflowed = 9.5;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return ends_above(x) & ((x >= -finite) | (x <= -overflowed));
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V size = abs(at_least(x, -finite));
    const Extended<V> upper = look_up(table, size);
    const F32Exp<V> growth = f32_gaussian(1, at_most(size, finite));
    const auto [high, low] = growth.unscaled();
    const V twice = growth.scale + growth.scale;
    const Extended<V> leading = ordered_sum(twice * high, -upper.high);
    const V lower = leading.high + mul_add(twice, low, leading.low - upper.low);
    return select(x < 0.0, select(x < -finite, V(infinity), lower), upper.high + upper.low);
  }
};

}  // namespace ndfn::math::erf
