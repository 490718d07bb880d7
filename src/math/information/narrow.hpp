// The family's narrow regions.
//
//   expit         1 / (1 + e^-x), and a step of Newton's method on the parts of e^-x
//   logit         a small table in min(p, 1 - p), down to 2^-9
//   entr, xlogy   narrow/log.hpp, for a weight that is far from underflow and overflow
#pragma once

#include "math/narrow/exp.hpp"
#include "math/narrow/log.hpp"
#include "math/narrow/piecewise.hpp"

namespace ndfn::math::information {

// Within 2^-16, and quicker than a division. Negating an encoding nearly inverts its number: the
// first guess is at most 6% off.
template <Lanes V>
NDFN_LANE V rough_reciprocal(V a) {
  constexpr std::uint32_t twice_one = 0x7f000000;
  constexpr std::uint32_t balance = (1U << 23) / 10;
  const V guess = V::from_bits((twice_one - balance) - bits_of(a));
  const V error = neg_mul_add(a, guess, 1.0);
  const V better = mul_add(guess, error, guess);
  return mul_add(better, error * error, better);
}

struct NarrowLogistic {
  static constexpr double vanished = 104;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= -narrow_exponent) | (x <= -vanished);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    // Below 2^-25, e^-x no longer counts.
    const auto [scale, linear, rest] = narrow_exp(at_least(at_most(-x, narrow_exponent), -20));
    const Extended<V> whole = ordered_sum(scale, V(1.0));  // exact for any power of two over 2^-25
    const V guess =
        select(x <= -vanished, V(0.0), rough_reciprocal(mul_add(scale, linear + rest, whole.high)));
    const V share = guess * scale;
    const V shortfall = neg_mul_add(share, linear, neg_mul_add(guess, whole.high, 1.0));
    return mul_add(guess, neg_mul_add(guess, whole.low, neg_mul_add(share, rest, shortfall)),
                   guess);
  }
};

struct NarrowLogOddsPieces {
  static constexpr NarrowGrid grid{0, 0x1p-9, 2};
  static constexpr std::size_t degree = 6;
  static Wide value(Wide p) { return std::log((1 - p) / p) / (p < 0.25L ? 1 : 0.5L - p); }
};

struct NarrowLogOdds : UsesNarrowPieces<NarrowLogOddsPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return lesser_of(p, 1.0 - p) >= 0x1p-9;
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V p) {
    const V tail = lesser_of(p, 1.0 - p);
    // At 1/2 the row is the wrong one, but the factor is 0.
    const auto [high, low] = look_up(table, tail);
    const V factor = select(tail < 0.25, copysign(V(1.0), p - 0.5), p - 0.5);
    return mul_add(factor, high, factor * low);
  }
};

template <Lanes V>
NDFN_LANE Mask<V> is_moderate_weight(V size) {
  return (size >= 0x1p-64) & (size < 0x1p64);
}

struct NarrowEntropy : UsesNarrowLog {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return is_moderate_weight(p);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V p) {
    return times_log(table, -p, p);
  }
};

struct NarrowWeightedLog : UsesNarrowLog {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_moderate_weight(abs(x)) & has_logarithm(y);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x, V y) {
    return times_log(table, x, y);
  }
};

}  // namespace ndfn::math::information
