// The family's narrow regions.
//
//   exp, exp2           narrow/exp.hpp, while the result is normal
//   log, log2, log10    narrow/log.hpp
//   tanh, atan, asinh   a small table
//   sqrt, rsqrt         the instruction, and for rsqrt a step of Newton's method
#pragma once

#include "math/elementary/regions.hpp"
#include "math/narrow/exp.hpp"
#include "math/narrow/log.hpp"
#include "math/narrow/piecewise.hpp"

namespace ndfn::math::elementary {

struct NarrowNaturalExp : CoversSizeUpTo<narrow_exponent> {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return narrow_exp(x).value();
  }
};

struct NarrowBinaryExp : CoversSizeUpTo<125> {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V shifted = x + narrow_exponent_shift;
    const V fraction = x - (shifted - narrow_exponent_shift);
    constexpr double ln2 = constants::ln2_high + constants::ln2_low;
    const auto r = product_of<Grade::full>(Extended<V>{ln2, lost_in_float(ln2)}, fraction);
    return narrow_exp_of_reduced(shifted, r).value();
  }
};

// A base of 0 stands for e.
template <int Base>
struct NarrowLog : UsesNarrowLog {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return has_logarithm(x);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const auto [high, low] = narrow_log(table, x);
    if constexpr (Base == 0) return high + low;
    constexpr double of_e = Base == 2 ? constants::log2e_high : constants::log10e_high;
    return mul_add(high, of_e, mul_add(low, of_e, high * lost_in_float(of_e)));
  }
};

struct NarrowTanhPieces {
  static constexpr NarrowGrid grid{1, 1, 3};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 1;
  static constexpr double saturated = 12;
  static Wide value(Wide x) { return std::tanh(x); }
};

struct NarrowAtanPieces {
  static constexpr NarrowGrid grid{0.5, 0.5, 2};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 1.5;
  static Wide value(Wide x) { return std::atan(x); }
};

struct NarrowAsinhPieces {
  static constexpr NarrowGrid grid{1, 1, 2};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = 3;
  static Wide value(Wide x) { return std::asinh(x); }
};

struct NarrowSquareRoot {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x >= 0.0;
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return sqrt(x);
  }
};

struct NarrowReciprocalRoot {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= 0x1p-126) & (x < infinity);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V guess = 1.0 / sqrt(x);
    const Extended<V> root = exact_product(x, guess);
    const V shortfall = neg_mul_add(root.low, guess, neg_mul_add(root.high, guess, 1.0));
    return mul_add(0.5 * guess, shortfall, guess);
  }
};

}  // namespace ndfn::math::elementary
